import { savedStore } from './store';

export interface Session {
  email: string;
  /** Null once it has expired or was ended elsewhere. The view then stays, behind a sign-in. */
  token: string | null;
  expiresAt: number;
}

/** Shared by all tabs, so that a link opens signed in and one sign-out ends them all. */
export const session = savedStore<Session>('localStorage', 'bartizan.session');

/** Kept for each tab, so that a switch in one never changes where another one writes. */
export const tenant = savedStore<{ id: string; name: string }>('sessionStorage', 'bartizan.tenant');

export function startSession(login: {
  token: string;
  expires_in: number;
  user: { email: string };
}): void {
  const expiresAt = Date.now() + login.expires_in * 1000;
  session.set({ email: login.user.email, token: login.token, expiresAt });
}

export function endSession(): void {
  const current = session.get();
  if (current?.token) session.set({ ...current, token: null });
}
