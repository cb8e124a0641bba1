import type { OnApplicationShutdown } from '@nestjs/common';
import { unavailable } from '#contracts';
import {
  currentCallerKey,
  FairQueue,
  isAnonymous,
  type Log,
  numberSetting,
  parseSettings,
  type Settings,
  SHED,
} from '#platform';
import type { PoolOptions } from '#workers';

const SETTINGS = {
  BARTIZAN_SCAN_THREADS: numberSetting(1, 64).default(2),
  BARTIZAN_SCAN_TIMEOUT_SECONDS: numberSetting(1, 30).default(15),
};

/** Only a large input, or junk, takes long. */
const LARGE_LENGTH = 32_768;
const MAX_WAIT_MS = 25_000;

/** A megabyte of ordinary code takes 80 MB to parse, and one of nothing but tokens 165 MB. */
const SIZES = {
  small: { waitingPerThread: 100, parserMemoryMb: 48, heapMb: 128, idleMs: 60_000 },
  large: { waitingPerThread: 3, parserMemoryMb: 192, heapMb: 256, idleMs: 1000 },
};

interface Closable {
  close(): Promise<void>;
}

/** A pool in which no caller may take every thread. All anonymous callers count as one. */
class FairPool<Pool> {
  private readonly all: FairQueue;
  private readonly anonymous: FairQueue;

  constructor(
    readonly pool: Pool,
    threads: number,
    maxWaiting: number,
  ) {
    const share = Math.max(threads - 1, 1);
    this.all = new FairQueue({ slots: threads, slotsPerCaller: share, maxWaiting });
    this.anonymous = new FairQueue({ slots: share, slotsPerCaller: share, maxWaiting });
  }

  run<T>(scan: (pool: Pool) => Promise<T>): Promise<T | typeof SHED> {
    const caller = currentCallerKey();
    const onThread = (): Promise<T | typeof SHED> =>
      this.all.run(caller, MAX_WAIT_MS, () => scan(this.pool));
    return isAnonymous(caller) ? this.anonymous.run(caller, MAX_WAIT_MS, onThread) : onThread();
  }
}

/**
 * The worker pools of one engine. Scans run off the event loop, as a replica that misses its pings
 * counts as frozen. Small and large inputs have separate pools, so that no snippet waits behind a
 * megabyte.
 */
export abstract class ScanPools<Pool extends Closable> implements OnApplicationShutdown {
  private readonly pools: Record<keyof typeof SIZES, FairPool<Pool>>;

  constructor(newPool: (options: PoolOptions) => Pool, settings: Settings, log: Log) {
    const values = parseSettings(SETTINGS, settings.env);
    const threads = values.BARTIZAN_SCAN_THREADS;
    const options = {
      threads,
      timeoutMs: values.BARTIZAN_SCAN_TIMEOUT_SECONDS * 1000,
      // The error's message could quote the input, so only its kind is logged.
      onError: (error: unknown) =>
        log.warn('A scan thread failed', { kind: error instanceof Error ? error.name : 'unknown' }),
    };
    const poolFor = ({ waitingPerThread, ...memory }: typeof SIZES.small): FairPool<Pool> =>
      new FairPool(newPool({ ...options, ...memory }), threads, waitingPerThread * threads);
    this.pools = { small: poolFor(SIZES.small), large: poolFor(SIZES.large) };
  }

  protected async runFairly<T>(inputLength: number, scan: (pool: Pool) => Promise<T>): Promise<T> {
    const result = await this.pools[inputLength > LARGE_LENGTH ? 'large' : 'small'].run(scan);
    if (result === SHED) throw unavailable('The scanner');
    return result;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(Object.values(this.pools).map(({ pool }) => pool.close()));
  }
}
