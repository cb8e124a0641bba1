import type { Brand } from './brand.js';
import { type Limits, meetsTier, type Tier } from './plans.js';
import type { AccountPolicy } from './account-policy.js';

export const SCOPES = [
  'intel:read',
  'intel:write',
  'scan',
  'posture:read',
  'posture:write',
  'redteam',
  'reports:read',
  'webhooks',
  'audit:read',
] as const;
export type Scope = (typeof SCOPES)[number];

export const ROLES = ['owner', 'analyst', 'read_only'] as const;
export type Role = (typeof ROLES)[number];

export interface AccountCaller {
  kind: 'account';
  /** Who acts: the signed-in user, the user who made the key, or a service key by its own id. */
  userId: string;
  role: Role;
  /** Exactly one of these two is set. */
  sessionId: string | null;
  keyId: string | null;
  /** Null is every scope but `audit:read`, which a key has only by name. */
  scopes: Scope[] | null;
  /** The account that owns the data. */
  accountId: string;
  /** The account whose tier applies and whose quota pays: a tenant's parent, or the account. */
  payerId: string;
  /** The credential is the parent's, and names this tenant in X-Tenant-Id. */
  viaParent: boolean;
  tier: Tier;
  limits: Limits;
  brand: Brand | null;
  policy: AccountPolicy;
  /** The session's user has to set up a second factor before anything else. */
  needsTotp: boolean;
}

export function isServiceKey({ userId, keyId }: AccountCaller): boolean {
  return userId === keyId;
}

export function isTenant({ accountId, payerId }: AccountCaller): boolean {
  return accountId !== payerId;
}

export type Caller = AccountCaller | { kind: 'anonymous' } | { kind: 'admin' };

/** `delayed` sees no record published under 12 hours ago, and no indicator. */
export type Visibility = 'delayed' | 'live';

export function callerHasTier(caller: Caller, tier: Tier): boolean {
  if (caller.kind === 'admin') return true;
  return meetsTier(caller.kind === 'account' ? caller.tier : 'FREE', tier);
}

export function visibilityOf(caller: Caller): Visibility {
  return callerHasTier(caller, 'PRO') ? 'live' : 'delayed';
}

export function brandOf(caller: Caller | null): Brand | null {
  return caller?.kind === 'account' ? caller.brand : null;
}
