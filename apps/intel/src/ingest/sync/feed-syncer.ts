import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { ApiError, HOUR_MS, MINUTE_MS, type SyncOutcome } from '#contracts';
import { Egress, EgressError, Leases, Log } from '#platform';
import type { Feed } from '../../feeds/common/feed.js';
import { SyncError, Unreadable } from '../../feeds/common/sync-errors.js';
import { BadFile, toBadFile } from '../../files/bad-file.js';
import { StoredSource } from '../../store/entities/source.entity.js';
import { recordLoaded, updateSource } from '../../store/queries/sources.js';
import { BatchWriter } from '../import/batch-writer.js';
import { PostImport } from '../import/post-import.js';
import { FeedRun } from './feed-run.js';
import { FeedSettings } from './feed-settings.js';
import { isPublishersFault } from './retry.js';
import { SyncReporter } from './sync-reporter.js';

export const leaseOf = (source: string): string => `intel.source.${source}`;

export function isDue(stored: StoredSource | null | undefined): boolean {
  return !stored?.paused && (stored?.nextSyncAt?.getTime() ?? 0) <= Date.now();
}

/** A minute, doubling with each failure up to the feed's own interval or two hours. */
function backOffMs(feed: Feed, failures: number): number {
  return Math.min(MINUTE_MS * 2 ** (failures - 1), feed.everyMs, 2 * HOUR_MS);
}

/** Syncs one feed, on one replica at a time, and records how it went. */
@Injectable()
export class FeedSyncer {
  constructor(
    private readonly db: EntityManager,
    private readonly settings: FeedSettings,
    private readonly egress: Egress,
    private readonly leases: Leases,
    private readonly writer: BatchWriter,
    private readonly postImport: PostImport,
    private readonly reporter: SyncReporter,
    private readonly log: Log,
  ) {}

  /** A feed stays due until its sync ends, so one that is killed is taken up again. */
  async syncIfDue(feed: Feed, stopping: AbortSignal): Promise<SyncOutcome> {
    let outcome: SyncOutcome = { source: feed.id, outcome: 'running', changes: 0, error: null };
    await this.leases.runExclusive(leaseOf(feed.id), async (lost) => {
      // Another replica may have just done it.
      const stored = await this.db.findOneBy(StoredSource, { id: feed.id });
      if (!isDue(stored)) return;
      const result = await this.sync(feed, stored, AbortSignal.any([stopping, lost]));
      outcome = { ...outcome, ...result };
    });
    return outcome;
  }

  private async sync(
    feed: Feed,
    stored: StoredSource | null,
    signal: AbortSignal,
  ): Promise<Partial<SyncOutcome>> {
    const folder = await mkdtemp(join(tmpdir(), 'bartizan-sync-'));
    const startedAt = new Date();
    const save = (changes: Partial<StoredSource>): Promise<void> =>
      updateSource(this.db, feed.id, changes);
    const run = new FeedRun({
      feed,
      stored,
      folder,
      signal,
      save,
      settings: this.settings,
      egress: this.egress,
      write: (batch) => this.writer.write(batch),
      progress: (done, total) => this.reporter.progress(feed, done, total),
    });
    const changes = (): number => run.counts.added + run.counts.changed + run.counts.removed;
    try {
      this.reporter.started(feed, !stored?.syncedAt && !stored?.failures);
      await this.load(feed, run, signal);
      const nextSyncAt = new Date(Date.now() + feed.everyMs);
      await save({
        syncedAt: startedAt,
        nextSyncAt,
        failures: 0,
        lastError: null,
        lastErrorAt: null,
        retryAfter: null,
      });
      this.reporter.ended(feed, run.counts);
      return { outcome: 'synced', changes: changes() };
    } catch (error) {
      if (signal.aborted) return {};
      return {
        outcome: 'failed',
        changes: changes(),
        error: await this.recordFailure(
          feed,
          run.hasAdvanced ? 1 : (stored?.failures ?? 0) + 1,
          error,
        ),
      };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  private async load(feed: Feed, run: FeedRun, signal: AbortSignal): Promise<void> {
    const finish = async (): Promise<void> => {
      await recordLoaded(this.db, [feed.id]);
      await this.postImport.run(signal);
    };
    try {
      await (feed.sync ? feed.sync(run) : loadWholeFiles(feed, run));
      run.assertMostlyRead();
    } catch (error) {
      // One part that fails every time must not keep the others from ever taking effect or alerting.
      if (run.hasTriedAllParts || error instanceof Unreadable) await finish();
      throw error;
    }
    await finish();
  }

  /** `failures` counts the syncs in a row that have failed since one last made progress. */
  private async recordFailure(feed: Feed, failures: number, error: unknown): Promise<string> {
    const { key } = this.settings.of(feed);
    const reason = this.reasonFor(feed, error);
    // A publisher's refusal may quote the key.
    const lastError = key ? reason.replaceAll(key, '[key]') : reason;

    const retryAfter = (error instanceof SyncError && error.retryAfter) || null;
    const nextSyncAt = new Date(
      Math.max(Date.now() + backOffMs(feed, failures), retryAfter?.getTime() ?? 0),
    );
    await updateSource(this.db, feed.id, {
      failures,
      lastError,
      lastErrorAt: new Date(),
      retryAfter,
      nextSyncAt,
    });
    this.reporter.failed(feed, lastError, nextSyncAt, failures);
    return lastError;
  }

  private reasonFor(feed: Feed, error: unknown): string {
    if (error instanceof SyncError || error instanceof EgressError) return error.message;
    const isOfReply =
      error instanceof BadFile ||
      error instanceof ApiError ||
      /^Z_/.test(String((error as { code?: string }).code));
    if (isOfReply) return `The reply was not stored, as ${toBadFile(error).message}.`;
    this.log.error('A sync failed on our side', { feed: feed.id, err: error });
    return 'The sync failed on our side. The log has the cause.';
  }
}

async function loadWholeFiles({ files }: Feed, run: FeedRun): Promise<void> {
  if (files) return run.each(files, (file) => run.loadIfChanged(run.at(file)));
  try {
    await run.loadIfChanged(run.url);
  } catch (error) {
    if (!run.fallbackUrl || !isPublishersFault(error)) throw error;
    await run.loadIfChanged(run.fallbackUrl).catch((second: unknown) => {
      // The first address is the one that the operator knows, and may have asked for a pause.
      throw isPublishersFault(second) ? error : second;
    });
  }
}
