import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError, type ApiGroup, type SavedWindow } from '#contracts';
import { Limiter, Settings } from '#platform';
import { addressBucket } from './address.js';
import {
  isLimited,
  type LimitedQuota,
  rateLimitHeaders,
  secondsLeft,
  type QuotaStatus,
  tightest,
} from './quota-status.js';
import { UsageRecorder } from './usage-recorder.js';
import { accountWindows, anonymousWindow, PERIODS } from './windows.js';

@Injectable()
export class Quotas {
  constructor(
    private readonly limiter: Limiter,
    private readonly settings: Settings,
    private readonly usage: UsageRecorder,
  ) {}

  /** Charges the request to its caller's quotas in the group, or throws RATE_LIMITED. */
  async charge(
    request: FastifyRequest,
    reply: FastifyReply,
    group: ApiGroup,
    saved: SavedWindow[],
  ): Promise<void> {
    const { caller } = request;
    if (!caller || caller.kind === 'admin') return;

    const now = Date.now();
    const anonymousLimit = this.settings.values.BARTIZAN_ANONYMOUS_PER_HOUR;
    const windows =
      caller.kind === 'account'
        ? accountWindows(caller, group, saved, now)
        : [anonymousWindow(addressBucket(request.ip), anonymousLimit)];
    const verdict = await this.limiter.charge(windows);
    const statuses = windows.map(
      ({ name, limit }, index) => ({ name, limit, ...verdict.windows[index] }) as QuotaStatus,
    );

    const limited = statuses.filter(isLimited);
    void reply.headers(rateLimitHeaders(limited, now));
    if (!verdict.allowed) throw rateLimited(tightest(limited) as LimitedQuota);

    request.charged = statuses;
    if (caller.kind === 'account') this.usage.recordQuotas(caller.payerId, statuses, now);
  }
}

function rateLimited(spent: LimitedQuota): ApiError {
  const seconds = secondsLeft(spent);
  const quota = `${spent.limit} request${spent.limit === 1 ? '' : 's'} ${PERIODS[spent.name].words}`;
  return new ApiError('RATE_LIMITED', `The limit of ${quota} is reached. Retry in ${seconds} s.`, {
    retryAfterSeconds: seconds,
  });
}
