import { savedStore } from './store';

export interface Session {
  email: string;
  accountId: string;
  /** Null once it has expired or was ended elsewhere. The view then stays, behind a sign-in. */
  token: string | null;
  expiresAt: number;
  /** From then on, the token is renewed if the console is in use. */
  renewAt: number;
}

/** Shared by all tabs, so that a link opens signed in and one sign-out ends them all. */
export const session = savedStore<Session>('localStorage', 'bartizan.session');

/** Kept for each tab, so that a switch in one never changes where another one writes. */
export const tenant = savedStore<{ id: string; name: string }>('sessionStorage', 'bartizan.tenant');

/** That of the tab which was last in use. A new tab starts there, as a link in it was made for it. */
export const lastTenant = savedStore<{ id: string; name: string }>(
  'localStorage',
  'bartizan.last-tenant',
);
export const tabStarted = savedStore<true>('sessionStorage', 'bartizan.started');

/** The view that was open when the browser left for the sign-on provider. */
export const returnTo = savedStore<string>('sessionStorage', 'bartizan.return');

/** Kept for one tab, and gone when that is closed. */
export const adminKey = savedStore<string>('sessionStorage', 'bartizan.admin');

/** A renewal is also when a change at the sign-on provider is noticed. */
const RENEW_AFTER_MS = 5 * 60_000;

export function startSession(login: {
  token: string;
  expires_in: number;
  user: { email: string; account_id: string };
}): void {
  const expiresAt = Date.now() + login.expires_in * 1000;
  const renewAt = Date.now() + Math.min(RENEW_AFTER_MS, login.expires_in * 500);
  session.set({
    email: login.user.email,
    accountId: login.user.account_id,
    token: login.token,
    expiresAt,
    renewAt,
  });
}

export function endSession(): void {
  const current = session.get();
  if (current?.token) session.set({ ...current, token: null });
}
