import { Store } from '../store';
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
  quotas.set({
    ...quotas.get(),
    [group]: {
      limit: Number(limit),
      remaining: Number(remaining),
      windowSeconds: Number(window),
      resetsAt: Date.now() + Number(seconds) * 1000,
    },
  });
}
