// Wrong passwords delay later attempts and never disable an account. They are counted by source, so
// that a stranger's guesses do not delay the user on a device or address used before.
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ApiError, DAY_MS, MINUTE_MS, type SignedIn } from '#contracts';
import {
  FairQueue,
  Limiter,
  numberSetting,
  parseSettings,
  Settings,
  SHED,
  type Window,
} from '#platform';
import { addressBucket } from '../../quotas/address.js';

const SETTINGS = {
  BARTIZAN_FAILED_LOGINS_PER_ACCOUNT: numberSetting(1, 1e9).default(10),
  BARTIZAN_FAILED_LOGINS_PER_ADDRESS: numberSetting(1, 1e9).default(100),
};
const MAX_PAUSE_SECONDS = 60;
/** On a busy server, parallel correct sign-ins can queue for longer than any pause is waited out. */
const MAX_QUEUE_MS = 25_000;
/** An attempt waits out a pause of at most this long, and otherwise gets a 429. */
const MAX_WAIT_MS = 8000;
/** A budget with no more failures left than this is near its limit. */
const RESERVE = 3;
const KNOWN_SOURCE_MS = 30 * DAY_MS;

export interface Attempt {
  /** An email address, or a user's id. */
  user: string;
  address: string;
  /** What tells this client from others: its address, or its proof of an earlier sign-in. */
  source: string;
  hasSignedInBefore: boolean;
  /** Whether several accounts have the address. Then whoever signed in may have been a stranger. */
  isShared?: () => Promise<boolean>;
}

/** Failures that are counted together. Past `free`, each makes the pause a second longer. */
interface Budget {
  key: string;
  free: number;
  lastsMs: number;
  maxPauseSeconds: number;
}

interface Charge {
  charged: Window[];
  isNearLimit: boolean;
}

function digest(text: string): string {
  return hash('sha256', text.toLowerCase(), 'base64url');
}

function resetsKey(user: string): string {
  return `login-resets:${digest(user)}`;
}

function tooMany(waitMs: number): ApiError {
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  return new ApiError('RATE_LIMITED', `Too many failed sign-ins. Retry in ${seconds} s.`, {
    retryAfterSeconds: seconds,
  });
}

function tooBusy(): ApiError {
  return new ApiError('UNAVAILABLE', 'Too many sign-ins are waiting. Retry in a second.', {
    retryAfterSeconds: 1,
  });
}

@Injectable()
export class GuessThrottle {
  private readonly limits: Record<keyof typeof SETTINGS, number>;
  /**
   * An attempt counts as a failure while it is under way. Near a limit they go one at a time, so
   * that correct ones cannot push each other past it.
   */
  private readonly queue = new FairQueue({ slots: Infinity, slotsPerCaller: 1 });

  constructor(
    private readonly limiter: Limiter,
    settings: Settings,
  ) {
    this.limits = parseSettings(SETTINGS, settings.env);
  }

  /**
   * Runs `check` after any delay that is due. It counts as a failure if it throws
   * INVALID_CREDENTIALS.
   */
  async run<T>(attempt: Attempt, check: () => Promise<T>): Promise<T> {
    const deadline = performance.now() + MAX_WAIT_MS;
    const pair = digest(`${attempt.user} ${attempt.source}`);
    const known = { key: `login-known:${pair}`, limit: null, lastsMs: KNOWN_SOURCE_MS };
    const turn = await this.queue.acquire(pair, MAX_QUEUE_MS);
    if (turn === SHED) throw tooBusy();
    let holdsTurn = true;
    try {
      const budgets = await this.budgets(attempt, pair, known.key);
      const { charged, isNearLimit } = await this.charge(budgets, deadline);
      holdsTurn = isNearLimit;
      if (!holdsTurn) turn();
      const result = await this.refundUnlessWrong(charged, check);
      await this.limiter.charge([known]);
      return result;
    } finally {
      if (holdsTurn) turn();
    }
  }

  /** For a password or code that somebody gives who is signed in. */
  inSession<T>({ caller, address }: SignedIn, check: () => Promise<T>): Promise<T> {
    const source = { address: addressBucket(address), source: 'session', hasSignedInBefore: true };
    return this.run({ user: caller.userId, ...source }, check);
  }

  /** After a reset, the user's failures are counted under new keys. */
  async forgive(user: string): Promise<void> {
    await this.limiter.charge([{ key: resetsKey(user), limit: null, lastsMs: 7 * DAY_MS }]);
  }

  private async budgets(attempt: Attempt, pair: string, knownKey: string): Promise<Budget[]> {
    const [signIns, resets] = await this.limiter.counts([knownKey, resetsKey(attempt.user)]);
    const free = this.limits.BARTIZAN_FAILED_LOGINS_PER_ACCOUNT;
    const terms = { free, lastsMs: DAY_MS, maxPauseSeconds: MAX_PAUSE_SECONDS };
    const own = { ...terms, key: `login:${pair}:${resets}` };
    if (attempt.hasSignedInBefore || (signIns && !(await attempt.isShared?.()))) return [own];
    // Looser than one source's limit, so that one stranger cannot block all new sources.
    const strangers = {
      ...terms,
      key: `login:${digest(attempt.user)}:${resets}`,
      free: 2 * free,
      maxPauseSeconds: MAX_PAUSE_SECONDS / 2,
    };
    if (resets) return [own, strangers];
    const address = {
      ...terms,
      key: `login-from:${attempt.address}`,
      free: this.limits.BARTIZAN_FAILED_LOGINS_PER_ADDRESS,
      lastsMs: 15 * MINUTE_MS,
    };
    return [own, strangers, address];
  }

  private async refundUnlessWrong<T>(charged: Window[], check: () => Promise<T>): Promise<T> {
    const result = await check().catch(async (error: unknown) => {
      const isWrong = error instanceof ApiError && error.code === 'INVALID_CREDENTIALS';
      if (!isWrong) await this.limiter.refund(charged);
      throw error;
    });
    await this.limiter.refund(charged);
    return result;
  }

  /** Charged before the attempt, so that parallel guesses count. */
  private async charge(budgets: Budget[], deadline: number): Promise<Charge> {
    for (;;) {
      const failures = await this.limiter.counts(budgets.map(({ key }) => key));
      const windows = budgets.flatMap((budget, at) => windowsOf(budget, failures[at] ?? 0));
      const verdict = await this.limiter.charge(windows);
      const isNearLimit = budgets.some(({ free }, at) => (failures[at] ?? 0) >= free - RESERVE);
      if (verdict.allowed) return { charged: windows, isNearLimit };
      const pauses = verdict.windows.filter(({ used }, at) => used > 0 && windows[at]?.isPause);
      const waitMs = Math.max(10, ...pauses.map(({ resetsInMs }) => resetsInMs));
      if (performance.now() + waitMs > deadline) throw tooMany(waitMs);
      await sleep(waitMs);
    }
  }
}

function windowsOf(
  { key, free, lastsMs, maxPauseSeconds }: Budget,
  failures: number,
): (Window & { isPause?: true })[] {
  if (failures < free) return [{ key, limit: free, lastsMs }];
  const seconds = Math.min(failures - free + 1, maxPauseSeconds);
  return [
    { key, limit: null, lastsMs },
    { key: `${key}:pause`, limit: 1, lastsMs: seconds * 1000, isPause: true },
  ];
}
