import { type AccountCaller, defineBroadcast, defineMessage } from '../core/index.js';

export const KEY_PREFIX = 'svc_';
export const TOKEN_ISSUER = 'bartizan';

export type Credential = { type: 'key'; key: string } | { type: 'session'; sessionId: string };

/** A quota counter as last reported, to start from when the live one was lost. */
export interface SavedWindow {
  name: string;
  used: number;
  resetsAt: number;
}

export interface Identity {
  caller: AccountCaller;
  /** When the credential stops working by itself, in epoch milliseconds. */
  expiresAt: number | null;
  windows: SavedWindow[];
}

/** A `tenantId` that is not a tenant of the credential's account is NOT_FOUND. */
export const identify = defineMessage<Credential & { tenantId?: string }, Identity | null>(
  'auth',
  'identify',
  {
    read: true,
    timeoutMs: 5000,
  },
);

/** A key, session, tier or limit changed. */
export const callersChanged = defineBroadcast('callers-changed');

/** Who made a change and from where, for the audit log. */
export interface Origin {
  address: string | null;
  userAgent?: string;
}

export interface SignedIn extends Origin {
  caller: AccountCaller;
}
