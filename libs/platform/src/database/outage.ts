import { setTimeout as sleep } from 'node:timers/promises';
import { isDatabaseOutage } from './sql.js';

const PAUSE_MS = 500;

/** Retries `query` while the database is down, until the signal is aborted. */
export async function retryDuringOutage<T>(
  query: () => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  for (;;) {
    try {
      return await query();
    } catch (error) {
      if (!isDatabaseOutage(error) || signal.aborted) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
