import { cache } from '../api/cache';
import { hasCode } from '../api/error';
import { quotas } from '../api/quotas';
import { call } from '../api/request';
import { forgetDrafts } from '../state/drafts';
import { adminKey, endSession, lastTenant, session, tabStarted, tenant } from '../state/session';
import { toast } from '../ui/toasts';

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

/** A link that is opened in a new tab stays within the tenant of the tab that had it. */
export function followTenant(): void {
  if (!tabStarted.get() && session.get()) tenant.set(tenant.get() ?? lastTenant.get());
  tabStarted.set(true);
  const share = (): void => lastTenant.set(tenant.get());
  tenant.subscribe(share);
  for (const event of ['pointerdown', 'keydown']) addEventListener(event, share, { capture: true });
}

export async function signOut(): Promise<void> {
  const expiresAt = session.get()?.expiresAt ?? 0;
  await call('POST /api/auth/logout', {}, { outsideTenant: true }).catch((error: unknown) => {
    if (hasCode(error, 'AUTH_REQUIRED') || !session.get()?.token) return;
    toast(
      `This browser is signed out, but the server could not be told. The session stays valid until ${new Date(expiresAt).toLocaleString()}, unless you sign in and end it in Settings.`,
      true,
    );
  });
  session.set(null);
}
