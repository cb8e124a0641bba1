import { cache } from '../api/cache';
import { quotas } from '../api/quotas';
import { call } from '../api/request';
import { forgetDrafts } from '../state/drafts';
import { adminKey, endSession, session, tenant } from '../state/session';

function forgetData(): void {
  cache.clear();
  forgetDrafts();
}

/** Clears loaded data when the user or tenant changes, and notices when the token expires. */
export function followSession(): void {
  let previous = session.get();
  const checkExpiry = (): void => {
    if ((session.get()?.expiresAt ?? Infinity) <= Date.now()) endSession();
  };

  tenant.subscribe(forgetData);
  adminKey.subscribe(forgetData);
  session.subscribe(() => {
    const current = session.get();
    const isRenewed = Boolean(current?.token) && !previous?.token;
    if (current?.email !== previous?.email || current?.accountId !== previous?.accountId) {
      quotas.set({});
      tenant.set(null);
    } else if (isRenewed) {
      void cache.refetchQueries({
        type: 'active',
        predicate: ({ state }) => state.status === 'error',
      });
    }
    previous = current;
  });

  // One long timer would run late after the computer has slept.
  setInterval(checkExpiry, 5000);
  checkExpiry();
}

export async function signOut(): Promise<void> {
  // With the server out of reach the token is still dropped here, and runs out by itself.
  await call('POST /api/auth/logout', {}, { outsideTenant: true }).catch(() => null);
  session.set(null);
}
