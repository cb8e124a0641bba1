import { Injectable } from '@nestjs/common';
import { ApiError, HOUR_MS, MINUTE_MS } from '#contracts';
import { Limiter, numberSetting, parseSettings, Settings, type Window } from '#platform';
import { addressBucket } from './address.js';
import { secondsLeft } from './quota-status.js';

const count = numberSetting(1, 1e9);

const THROTTLES = {
  BARTIZAN_REGISTRATIONS_PER_HOUR: count.default(60),
  BARTIZAN_ACCOUNT_ROUTES_PER_MINUTE: count.default(300),
};

/** Limits on the routes that are outside the quotas. */
@Injectable()
export class Throttles {
  private readonly limits: Record<keyof typeof THROTTLES, number>;

  constructor(
    private readonly limiter: Limiter,
    settings: Settings,
  ) {
    this.limits = parseSettings(THROTTLES, settings.env);
  }

  accountRoute(userId: string): Promise<void> {
    const limit = this.limits.BARTIZAN_ACCOUNT_ROUTES_PER_MINUTE;
    return this.charge('requests', [{ key: `account:${userId}`, limit, lastsMs: MINUTE_MS }]);
  }

  /** Each of these makes a request to the provider. */
  signOn(address: string | null): Promise<void> {
    const limit = this.limits.BARTIZAN_ACCOUNT_ROUTES_PER_MINUTE;
    return this.charge('sign-ins', [
      { key: `sso:${addressBucket(address)}`, limit, lastsMs: MINUTE_MS },
    ]);
  }

  registration(address: string | null): Promise<void> {
    const limit = this.limits.BARTIZAN_REGISTRATIONS_PER_HOUR;
    const key = `register:${addressBucket(address)}`;
    return this.charge('registrations', [{ key, limit, lastsMs: HOUR_MS }]);
  }

  private async charge(what: string, windows: Window[]): Promise<void> {
    const verdict = await this.limiter.charge(windows);
    if (verdict.allowed) return;
    const spent = verdict.windows.filter(({ used }, index) => used >= (windows[index]?.limit ?? 0));
    const seconds = Math.max(...spent.map(secondsLeft));
    throw new ApiError('RATE_LIMITED', `Too many ${what}. Retry in ${seconds} s.`, {
      retryAfterSeconds: seconds,
    });
  }
}
