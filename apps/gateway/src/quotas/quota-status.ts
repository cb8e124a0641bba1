import type { WindowState } from '#platform';
import { PERIODS, type QuotaName } from './windows.js';

/** Where a caller stands in one quota after a request. */
export interface Standing extends WindowState {
  name: QuotaName;
  limit: number | null;
}

export type LimitedStanding = Standing & { limit: number };

export function isLimited(standing: Standing): standing is LimitedStanding {
  return standing.limit !== null;
}

export function secondsLeft({ resetsInMs }: WindowState): number {
  return Math.max(1, Math.ceil(resetsInMs / 1000));
}

function remaining({ limit, used }: LimitedStanding): number {
  return Math.max(0, limit - used);
}

/** The quota that will refuse first. Of two that are spent, the one that lasts longer. */
export function tightest(standings: LimitedStanding[]): LimitedStanding | undefined {
  return standings.toSorted(
    (a, b) => remaining(a) - remaining(b) || b.resetsInMs - a.resetsInMs,
  )[0];
}

/** The IETF draft's RateLimit fields, and the older X- ones that most clients read. */
export function rateLimitHeaders(
  standings: LimitedStanding[],
  now: number,
): Record<string, string | number> {
  const shown = tightest(standings);
  if (!shown) return {};
  return {
    'ratelimit-policy': standings
      .map(({ name, limit }) => `"${name}";q=${limit};w=${PERIODS[name].ms / 1000}`)
      .join(', '),
    ratelimit: `"${shown.name}";r=${remaining(shown)};t=${secondsLeft(shown)}`,
    'x-ratelimit-limit': shown.limit,
    'x-ratelimit-remaining': remaining(shown),
    'x-ratelimit-reset': Math.round((now + shown.resetsInMs) / 1000),
  };
}
