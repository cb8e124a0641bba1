import { ACCESS } from '../../generated/routes';
import { ApiError } from './error';
import type { Account, Route, Tier } from './types';

export type QuotaGroup = 'intel' | 'ai';

interface Access {
  kind: string;
  group?: QuotaGroup;
  tier?: Tier;
  /** Not a GET, and yet it stores nothing. */
  reads?: boolean;
  owners?: boolean;
  /** It concerns the user alone, and works in every role. */
  personal?: boolean;
}

const TIERS: Tier[] = ['FREE', 'STARTER', 'PRO', 'ENTERPRISE'];

export function accessOf(route: Route): Access {
  return ACCESS[route];
}

export function meetsTier(tier: Tier, needed: Tier): boolean {
  return TIERS.indexOf(tier) >= TIERS.indexOf(needed);
}

/**
 * Predicts the gateway's refusal from the access that OpenAPI declares. The gateway still decides:
 * this only avoids a request that is sure to fail, and lets a control explain why.
 */
export function refusalOf(route: Route, account: Account): ApiError | null {
  const { tier = 'FREE', reads, owners, personal } = accessOf(route);
  if (personal) return null;
  if (!meetsTier(account.tier, tier)) {
    return new ApiError('TIER_REQUIRED', `This needs the ${tier} tier. Yours is ${account.tier}.`);
  }
  if (owners && account.user.role !== 'owner') {
    return new ApiError('FORBIDDEN', 'This is for owners of the account.');
  }
  if (account.user.role === 'read_only' && !route.startsWith('GET ') && !reads) {
    return new ApiError('FORBIDDEN', 'A read-only member cannot change this.');
  }
  return null;
}
