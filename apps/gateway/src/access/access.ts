import type { ApiGroup, Caller, Scope, Tier } from '#contracts';

/** Who may call a route. The gate, the quotas and OpenAPI all read this one declaration. */
export type Access = { kind: 'open' } | { kind: 'admin' } | SessionAccess | MeteredAccess;

export interface SessionAccess {
  kind: 'session';
  tier?: Tier;
  /** Only for members whose role is owner. */
  owners?: boolean;
  /** It concerns the user, so it works in every role and whatever the account's tier now is. */
  personal?: boolean;
  /** A key works too, if it has this scope by name. */
  keyScope?: 'audit:read';
}

export interface MeteredAccess {
  kind: 'metered';
  group: ApiGroup;
  tier: Tier;
  /** What a key with scopes must have. Null lets any key through. */
  scope: Scope | null;
  /** Callers without an account that are served too. */
  also: Exclude<Caller['kind'], 'account'>[];
  /** The key may also come as the password of HTTP Basic, which is all that some clients send. */
  basic?: boolean;
  /** It is no GET, but stores nothing, so read-only members may use it. */
  reads?: boolean;
}

type Terms = Pick<MeteredAccess, 'scope'> &
  Partial<Pick<MeteredAccess, 'tier' | 'also' | 'basic' | 'reads'>>;

/** Credentials are not looked at. */
export const open: Access = { kind: 'open' };

/** A login token only, outside the quotas, so that a spent quota never blocks revoking a key. */
export const session: Access = { kind: 'session' };

export const personal: Access = { kind: 'session', personal: true };

export function sessionOf(terms: Pick<SessionAccess, 'tier' | 'owners' | 'keyScope'>): Access {
  return { kind: 'session', ...terms };
}

export const admin: Access = { kind: 'admin' };

export function intelApi({ tier = 'FREE', scope, also = [], basic, reads }: Terms): Access {
  return { kind: 'metered', group: 'intel', tier, scope, also, basic, reads };
}

export function aiApi({ tier = 'FREE', scope, also = [], reads }: Terms): Access {
  return { kind: 'metered', group: 'ai', tier, scope, also, reads };
}
