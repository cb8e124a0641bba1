import { Store } from '../state/store';
import type { QuotaGroup } from './access';

export interface Quota {
  limit: number;
  remaining: number;
  windowSeconds: number;
  resetsAt: number;
}

/** The tightest quota of each group, as the last reply gave it. Knowing it costs no request. */
export const quotas = new Store<Partial<Record<QuotaGroup, Quota>>>({});

export function noteQuota(group: QuotaGroup, headers: Headers): void {
  const [, name, remaining, seconds] =
    /^"(.+)";r=(\d+);t=(\d+)/.exec(headers.get('ratelimit') ?? '') ?? [];
  const policies = headers.get('ratelimit-policy')?.split(', ');
  const policy = policies?.find((entry) => entry.startsWith(`"${name}"`));
  const [, limit, window] = /;q=(\d+);w=(\d+)/.exec(policy ?? '') ?? [];
  if (!limit) return;
  const quota = {
    limit: Number(limit),
    remaining: Number(remaining),
    windowSeconds: Number(window),
    resetsAt: Date.now() + Number(seconds) * 1000,
  };
  if (!isOvertaken(quota, quotas.get()[group])) quotas.set({ ...quotas.get(), [group]: quota });
}

/** Parallel replies arrive in any order, and within a window the remaining quota only falls. */
function isOvertaken(quota: Quota, known: Quota | undefined): boolean {
  if (known?.limit !== quota.limit || known.resetsAt < Date.now() + 1000) return false;
  return known.remaining < quota.remaining;
}
