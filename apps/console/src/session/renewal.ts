import { ACCOUNT_KEY, cache } from '../api/cache';
import { call } from '../api/request';
import { session, startSession } from '../state/session';

const IN_USE_MS = 5 * 60_000;
const RETRY_MS = 60_000;

/** Renews the token while somebody is at the console. One that is left alone runs out. */
export function renewWhileInUse(): void {
  let usedAt = Date.now();
  for (const event of ['pointerdown', 'keydown', 'wheel']) {
    addEventListener(event, () => (usedAt = Date.now()), { capture: true, passive: true });
  }
  setInterval(() => {
    if (Date.now() - usedAt < IN_USE_MS) void renewIfDue();
  }, 5000);
}

async function renewIfDue(): Promise<void> {
  const current = session.get();
  if (!current?.token || current.renewAt > Date.now()) return;
  // Other tabs see this, and do not ask as well.
  session.set({ ...current, renewAt: Date.now() + RETRY_MS });
  const login = await call('POST /api/auth/refresh', {}, { outsideTenant: true }).catch(() => null);
  if (!login || session.get()?.token !== current.token) return;
  startSession(login);
  // The provider's groups may have changed the role.
  await cache.invalidateQueries({ queryKey: ACCOUNT_KEY });
}
