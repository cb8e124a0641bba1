import { setTimeout as sleep } from 'node:timers/promises';
import { EgressError } from '#platform';
import { NotFound, SyncError, Unreadable } from '../../feeds/common/sync-errors.js';
import { BadFile } from '../../files/bad-file.js';

const ATTEMPTS = 6;
const MIN_STEP_MS = 100;
/** A longer Retry-After ends the sync, and the scheduler starts it again later. */
const MAX_ASKED_PAUSE_MS = 30_000;

export function isPublishersFault(error: unknown): error is Error {
  return error instanceof SyncError || error instanceof EgressError || error instanceof BadFile;
}

function askedPauseMs(error: unknown): number {
  return error instanceof SyncError && error.retryAfter
    ? error.retryAfter.getTime() - Date.now()
    : 0;
}

function isRetryable(error: unknown): boolean {
  if (error instanceof NotFound || error instanceof Unreadable) return false;
  return isPublishersFault(error) && askedPauseMs(error) <= MAX_ASKED_PAUSE_MS;
}

/** The first retry comes at the feed's usual pace, and later ones wait one, two, four... steps more. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  pauseMs: number,
  signal: AbortSignal,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (failures === ATTEMPTS || signal.aborted || !isRetryable(error)) throw error;
      const backOffMs = failures > 1 ? Math.max(pauseMs, MIN_STEP_MS) * 2 ** (failures - 2) : 0;
      await sleep(Math.max(backOffMs, askedPauseMs(error)), undefined, { signal });
    }
  }
}
