import { DAY_MS } from '#contracts';
import type { FeedFormat } from './feed-format.js';
import type { SourceId } from '../../records/source-catalogue.js';
import type { FeedRun } from '../../ingest/sync/feed-run.js';

/** A source that is fetched on a schedule. Its files go through the same readers as an import's. */
export interface Feed {
  id: SourceId;
  /** `{key}` in it stands for the feed's key. */
  url: string;
  /** For a publisher that serves callers with a key elsewhere. */
  urlWithKey?: string;
  /** The publisher's own second copy, for when the first cannot be had. */
  fallbackUrl?: string;
  /** The feed needs a key, which this setting gives unless the feed's own does. */
  key?: string;
  /** It runs only when BARTIZAN_FEEDS names it. */
  optIn?: boolean;
  everyMs: number;
  staleAfterMs?: number;
  /** Between two requests. */
  pauseMs?: (hasKey: boolean) => number;
  formats: FeedFormat[];
  /** Paths under the URL, for a feed that is several whole files. */
  files?: string[];
  /** For a feed that is more than whole files. */
  sync?(run: FeedRun): Promise<void>;
}

export const ABUSE_CH_KEY = 'BARTIZAN_ABUSECH_KEY';

export function staleAfterMs(feed: Feed): number {
  return feed.staleAfterMs ?? Math.max(DAY_MS, 3 * feed.everyMs);
}

/** A failure at the publisher's end. The message is shown to users, so it never holds a URL. */
export class SyncError extends Error {
  constructor(
    message: string,
    readonly retryAfter?: Date,
  ) {
    super(message);
  }
}

/** The reply was stored, but most of a kind of record in it could not be read. */
export class Unreadable extends SyncError {
  constructor(problem: string) {
    super(`The publisher's format may have changed: ${problem}.`);
  }
}
