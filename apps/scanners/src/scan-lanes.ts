import type { OnApplicationShutdown } from '@nestjs/common';
import type { PoolOptions } from '#code-analysis';
import { unavailable } from '#contracts';
import { type Log, numberSetting, parseSettings, type Settings } from '#platform';

const SETTINGS = {
  BARTIZAN_SCAN_THREADS: numberSetting(1, 64).default(2),
  BARTIZAN_SCAN_TIMEOUT_SECONDS: numberSetting(1, 30).default(15),
};

/** Only a large input, or junk, takes long. */
const LARGE_LENGTH = 32_768;

interface Queue {
  waiting: number;
  close(): Promise<void>;
}

/**
 * The threads of one engine. A scan can take seconds, and a replica that misses its pings counts as
 * frozen. Small and large inputs have threads of their own, so that no snippet waits behind a megabyte.
 */
export abstract class ScanLanes<Pool extends Queue> implements OnApplicationShutdown {
  private readonly lanes: Record<'small' | 'large', { pool: Pool; maxWaiting: number }>;

  constructor(newPool: (options: PoolOptions) => Pool, settings: Settings, log: Log) {
    const values = parseSettings(SETTINGS, settings.env);
    const threads = values.BARTIZAN_SCAN_THREADS;
    const options = {
      threads,
      timeoutMs: values.BARTIZAN_SCAN_TIMEOUT_SECONDS * 1000,
      // The error's message could quote the input, so only its kind is logged.
      onCrash: (error: unknown) =>
        log.warn('A scan thread failed', { kind: error instanceof Error ? error.name : 'unknown' }),
    };
    this.lanes = {
      small: { pool: newPool(options), maxWaiting: 100 * threads },
      large: { pool: newPool(options), maxWaiting: 3 * threads },
    };
  }

  protected poolFor(inputLength: number): Pool {
    const { pool, maxWaiting } = this.lanes[inputLength > LARGE_LENGTH ? 'large' : 'small'];
    if (pool.waiting >= maxWaiting) throw unavailable('The scanner');
    return pool;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map(({ pool }) => pool.close()));
  }
}
