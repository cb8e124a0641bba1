import { hash } from 'node:crypto';
import { readFile as readBytes, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { ImportCounts } from '#contracts';
import type { Egress } from '#platform';
import { unreadableIn } from '../../feeds/common/feed-format.js';
import {
  type RequestOptions,
  type Feed,
  type FeedClient,
  type Loaded,
  type LoadOptions,
  type OsvEcosystem,
} from '../../feeds/common/feed.js';
import { NotFound, SyncError, Unreadable } from '../../feeds/common/sync-errors.js';
import { BadFile } from '../../files/bad-file.js';
import { type Batch, newestIn } from '../../records/batch.js';
import { addCounts, noCounts } from '../../records/import-counts.js';
import type { StoredSource, Validators } from '../../store/entities/source.entity.js';
import { assertReadable, readFile } from '../reading/read-file.js';
import { download, type Downloaded } from './download.js';
import type { FeedSettings } from './feed-settings.js';
import { withRetries } from './retry.js';

const MAX_TEXT_BYTES = 128 * 2 ** 20;
/** In a part of a feed, fewer bad records than this say nothing about its format. */
const FEW_RECORDS = 5;

export interface RunContext {
  feed: Feed;
  settings: FeedSettings;
  stored: StoredSource | null;
  egress: Egress;
  /** For downloads. */
  folder: string;
  signal: AbortSignal;
  write(batch: Batch): Promise<ImportCounts>;
  save(changes: Partial<StoredSource>): Promise<void>;
  progress(done: number, total: number): void;
}

/** One sync of one feed. */
export class FeedRun implements FeedClient {
  readonly counts = noCounts();
  readonly url: string;
  readonly fallbackUrl?: string;
  readonly key?: string;
  readonly osvEcosystems: OsvEcosystem[];
  readonly position: unknown;
  readonly syncedAt: Date | null;
  /** `each` has come to the end of its parts, and some of them loaded. */
  hasTriedAllParts = false;
  /** The feed's position has moved, so the next sync has less to do. */
  hasAdvanced = false;
  private readonly validators: Record<string, Validators>;
  private readonly path: string;
  private askedAt = -Infinity;

  constructor(private readonly context: RunContext) {
    const { feed, settings, stored, folder } = context;
    ({ url: this.url, fallbackUrl: this.fallbackUrl, key: this.key } = settings.of(feed));
    this.osvEcosystems = settings.osvEcosystems;
    this.position = stored?.position;
    this.syncedAt = stored?.syncedAt ?? null;
    this.validators = { ...stored?.validators };
    this.path = join(folder, 'download');
  }

  at(path: string, query: Record<string, string> = {}): string {
    const url = new URL(this.url);
    if (path) url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return url.href;
  }

  async load(
    url: string,
    { mayBeGone, mayBeUnreadable, ...asking }: LoadOptions = {},
  ): Promise<Loaded> {
    try {
      const { edges } = (await this.fetch(url, asking)) as Downloaded;
      return { ...(await this.store(mayBeUnreadable)), edges };
    } catch (error) {
      if (mayBeGone && error instanceof NotFound) return { records: 0, edges: '' };
      throw error;
    }
  }

  retrying<T>(attempt: () => Promise<T>): Promise<T> {
    const { feed, settings, signal } = this.context;
    return withRetries(attempt, settings.of(feed).pauseMs, signal);
  }

  /** For a feed of single records, none of which is enough to judge by. */
  assertMostlyRead(): void {
    const { added, changed, unchanged, removed, skipped } = this.counts;
    const problem = mostlySkipped(added + changed + unchanged + removed, skipped, FEW_RECORDS);
    if (problem) throw new Unreadable(problem);
  }

  loadIfChanged(url: string): Promise<void> {
    return this.conditionally(url, () => this.store());
  }

  ifChanged(url: string, use: (text: string) => Promise<void>): Promise<void> {
    return this.conditionally(url, async () => use(await this.downloadedText()));
  }

  async text(url: string): Promise<string> {
    await this.fetch(url, {});
    return this.downloadedText();
  }

  async each<Part>(parts: Part[], sync: (part: Part) => Promise<unknown>): Promise<void> {
    const failures: unknown[] = [];
    for (const part of parts) {
      try {
        await sync(part);
      } catch (error) {
        if (![NotFound, BadFile, Unreadable].some((kind) => error instanceof kind)) throw error;
        failures.push(error);
      }
    }
    this.hasTriedAllParts = failures.length < parts.length;
    if (failures.length > 0) throw failures[0];
  }

  savePosition(position: object): Promise<void> {
    this.hasAdvanced ||= !isDeepStrictEqual(position, this.position);
    return this.context.save({ position });
  }

  progress(done: number, total: number): void {
    this.context.progress(done, total);
  }

  /** The validators are kept only after success, or a bad reply would pass for the current one. */
  private async conditionally(url: string, use: () => Promise<unknown>): Promise<void> {
    const name = hash('sha256', url, 'base64url').slice(0, 16);
    const downloaded = await this.fetch(url, { validators: this.validators[name] });
    if (!downloaded) return;
    await use();
    this.validators[name] = downloaded.validators;
    await this.context.save({ validators: this.validators });
  }

  private async fetch(
    url: string,
    asking: RequestOptions & { validators?: Validators },
  ): Promise<Downloaded | null> {
    const { egress, feed, settings, signal } = this.context;
    const waitMs = this.askedAt + settings.of(feed).pauseMs - performance.now();
    if (waitMs > 0) await sleep(waitMs, undefined, { signal });
    this.askedAt = performance.now();
    return download(egress, {
      ...asking,
      url,
      path: this.path,
      silenceMs: settings.silenceMs,
      signal,
    });
  }

  private async downloadedText(): Promise<string> {
    if ((await stat(this.path)).size > MAX_TEXT_BYTES)
      throw new SyncError('The list of changes is over 128 MiB.');
    return readBytes(this.path, 'utf8');
  }

  private async store(mayBeUnreadable = false): Promise<Omit<Loaded, 'edges'>> {
    const { feed, signal } = this.context;
    const contents = await readFile(this.path, {
      formats: feed.formats,
      onProgress: () => signal.throwIfAborted(),
    });
    const { spool, counts } = contents;
    try {
      const isEmptyPart = mayBeUnreadable && contents.files === 0;
      if (contents.formats.size === 0 && !isEmptyPart) throw new BadFile(contents.notAFeed);
      if (!mayBeUnreadable) assertReadable(contents);
      const problem =
        counts.warnings?.[0] ??
        mostlySkipped(spool.records, counts.skipped, mayBeUnreadable ? FEW_RECORDS : 1);
      const records = Object.values(counts.skipped).reduce(
        (sum, count) => sum + count,
        spool.records,
      );
      const dates: number[] = [];
      for await (const batch of spool.batches()) {
        signal.throwIfAborted();
        addCounts(counts, await this.context.write(batch));
        dates.push(Date.parse(newestIn(batch) ?? '') || 0);
      }
      addCounts(this.counts, counts);
      if (problem) throw new Unreadable(problem);
      return { records, newest: Math.min(Math.max(0, ...dates), Date.now()) || undefined };
    } finally {
      await spool.discard();
    }
  }
}

function mostlySkipped(
  read: number,
  skipped: ImportCounts['skipped'],
  atLeast: number,
): string | undefined {
  const bad = unreadableIn(skipped);
  if (bad < atLeast || bad <= read) return undefined;
  return `${bad} of ${bad + read} records cannot be read (${Object.keys(skipped).join('; ')})`;
}
