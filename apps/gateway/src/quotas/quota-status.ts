import type { WindowState } from '#platform';
import { PERIODS, type QuotaName } from './windows.js';

/** How much of one quota a caller has used, including this request. */
export interface QuotaStatus extends WindowState {
  name: QuotaName;
  limit: number | null;
}

export type LimitedQuota = QuotaStatus & { limit: number };

export function isLimited(quota: QuotaStatus): quota is LimitedQuota {
  return quota.limit !== null;
}

export function secondsLeft({ resetsInMs }: WindowState): number {
  return Math.max(1, Math.ceil(resetsInMs / 1000));
}

function remaining({ limit, used }: LimitedQuota): number {
  return Math.max(0, limit - used);
}

/** The quota that will refuse first. Of two that are spent, the one that lasts longer. */
export function tightest(quotas: LimitedQuota[]): LimitedQuota | undefined {
  return quotas.toSorted((a, b) => remaining(a) - remaining(b) || b.resetsInMs - a.resetsInMs)[0];
}

/** The IETF draft's RateLimit fields, and the older X- ones that most clients read. */
export function rateLimitHeaders(
  quotas: LimitedQuota[],
  now: number,
): Record<string, string | number> {
  const shown = tightest(quotas);
  if (!shown) return {};
  return {
    'ratelimit-policy': quotas
      .map(({ name, limit }) => `"${name}";q=${limit};w=${PERIODS[name].ms / 1000}`)
      .join(', '),
    ratelimit: `"${shown.name}";r=${remaining(shown)};t=${secondsLeft(shown)}`,
    'x-ratelimit-limit': shown.limit,
    'x-ratelimit-remaining': remaining(shown),
    'x-ratelimit-reset': Math.round((now + shown.resetsInMs) / 1000),
  };
}
