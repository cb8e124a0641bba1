import { DAY_MS } from '#contracts';
import type { EgressRequest } from '#platform';
import type { SourceId } from '../../records/source-catalogue.js';
import type { FeedFormat } from './feed-format.js';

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
  sync?(run: FeedClient): Promise<void>;
}

export const ABUSE_CH_KEY = 'BARTIZAN_ABUSECH_KEY';

export function staleAfterMs(feed: Feed): number {
  return feed.staleAfterMs ?? Math.max(DAY_MS, 3 * feed.everyMs);
}

export type RequestOptions = Pick<EgressRequest, 'method' | 'headers' | 'body'>;

export interface LoadOptions extends RequestOptions {
  /** For a record or a page, whose absence or damage must not hold up those after it for ever. */
  mayBeGone?: boolean;
  mayBeUnreadable?: boolean;
}

export interface Loaded {
  /** Stored or skipped. */
  records: number;
  /** The latest of the records' own dates, in milliseconds. */
  newest?: number;
  edges: string;
}

/** What a feed's `sync` uses to fetch, store and remember its place. */
export interface FeedClient {
  readonly url: string;
  readonly key?: string;
  readonly osvEcosystems: OsvEcosystem[];
  /** The cursor that the last sync saved. */
  readonly position: unknown;
  readonly syncedAt: Date | null;
  /** A URL under the feed's own. */
  at(path: string, query?: Record<string, string>): string;
  /** Downloads a file, reads all of it, and only then stores it. */
  load(url: string, options?: LoadOptions): Promise<Loaded>;
  loadIfChanged(url: string): Promise<void>;
  ifChanged(url: string, use: (text: string) => Promise<void>): Promise<void>;
  text(url: string): Promise<string>;
  /** For one request of many, whose failure would otherwise end a long sync. */
  retrying<T>(attempt: () => Promise<T>): Promise<T>;
  /** One part that fails does not keep back the others, unless the publisher wants a pause. */
  each<Part>(parts: Part[], sync: (part: Part) => Promise<unknown>): Promise<void>;
  savePosition(position: object): Promise<void>;
  progress(done: number, total: number): void;
}

export interface OsvEcosystem {
  name: string;
  /** The operator has not asked for it, so a mirror may lack it. */
  isOptional: boolean;
}
