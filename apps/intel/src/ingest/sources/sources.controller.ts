import { setTimeout as sleep } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  changeSource,
  listSources,
  notFound,
  type Purged,
  purgeSource,
  type RequestOf,
  type SourceListReply,
  type SourceView,
  syncDueFeeds,
  type SyncOutcome,
  syncSource,
} from '#contracts';
import { Handles, Leases, Metrics } from '#platform';
import type { Feed } from '../../feeds/common/feed.js';
import { FEEDS } from '../../feeds/feeds.js';
import { StoredSource } from '../../store/entities/source.entity.js';
import { newRevision, OPERATOR_RULES_REVISION } from '../../store/queries/markers.js';
import { updateSource } from '../../store/queries/sources.js';
import { fromSource, IndicatorReview } from '../../store/writers/indicator-review.js';
import { FeedSettings } from '../sync/feed-settings.js';
import { leaseOf } from '../sync/feed-syncer.js';
import { SyncScheduler } from '../sync/scheduler.js';
import { Purger } from './purge.js';
import { reportFeeds } from './source-metrics.js';
import { sourceView } from './source-view.js';

/** After this, "sync now" answers that the feed is syncing. */
const SYNC_NOW_WAIT_MS = 20_000;
const POLL_MS = 200;
const MAX_WAIT_SECONDS = 1500;

const feedOf = (id: string): Feed | undefined => FEEDS.find((feed) => feed.id === id);

@Controller()
export class SourcesController {
  constructor(
    private readonly db: EntityManager,
    private readonly settings: FeedSettings,
    private readonly scheduler: SyncScheduler,
    private readonly leases: Leases,
    private readonly review: IndicatorReview,
    private readonly purger: Purger,
    metrics: Metrics,
  ) {
    reportFeeds(metrics, async () => (await this.list()).data.items);
  }

  @Handles(listSources)
  async list(): Promise<SourceListReply> {
    const stored = await this.db.find(StoredSource, { order: { id: 'ASC' } });
    const held = await this.leases.held(leaseOf(''));
    const ids = new Set([...FEEDS.map(({ id }) => id), ...stored.map(({ id }) => id)]);
    const items = [...ids].map((id) => {
      const feed = feedOf(id);
      const own = {
        stored: stored.find((one) => one.id === id),
        isSyncing: held.includes(leaseOf(id)),
      };
      return sourceView({ id, feed, config: feed && this.settings.of(feed), ...own });
    });
    const newest = items.flatMap(({ newest_record }) => newest_record ?? []).sort();
    return { data: { items, next_cursor: null }, as_of: newest.at(-1) ?? null };
  }

  @Handles(changeSource)
  async change({ id, changes }: RequestOf<typeof changeSource>): Promise<SourceView> {
    const { paused, redistribute } = changes;
    const [before, feed] = [await this.view(id), feedOf(id)];
    if (paused !== undefined) {
      if (!feed)
        throw new ApiError('CONFLICT', 'Only a feed can be paused. This source is a file.');
      await updateSource(this.db, id, { paused });
      if (paused) await this.scheduler.stop(feed);
    }
    if (redistribute !== undefined && redistribute !== before.redistribute) {
      await this.review.apply(
        async (db) => {
          await updateSource(db, id, { redistribute });
          await newRevision(db, OPERATOR_RULES_REVISION);
        },
        { ...fromSource(id), republish: true },
      );
    }
    return this.view(id);
  }

  @Handles(syncSource)
  async syncNow({ id }: { id: string }): Promise<SourceView> {
    const [{ status, note }, feed] = [await this.view(id), feedOf(id)];
    if (!feed) throw new ApiError('CONFLICT', 'Only a feed can be synced. This source is a file.');
    if (status === 'paused' || note) throw new ApiError('CONFLICT', note ?? 'This feed is paused.');
    const stored = await this.db.findOneBy(StoredSource, { id });
    const retryAfterSeconds = Math.ceil(((stored?.retryAfter?.getTime() ?? 0) - Date.now()) / 1000);
    if (retryAfterSeconds > 0) {
      throw new ApiError('RATE_LIMITED', 'The publisher has asked us to wait.', {
        retryAfterSeconds,
      });
    }
    await updateSource(this.db, id, { nextSyncAt: new Date(0) });
    const deadline = performance.now() + SYNC_NOW_WAIT_MS;
    await this.scheduler.within(SYNC_NOW_WAIT_MS, this.scheduler.start(feed));
    // Another replica may have taken it first.
    while (performance.now() < deadline && (await this.view(id)).status === 'syncing') {
      await sleep(POLL_MS);
    }
    return this.view(id);
  }

  @Handles(syncDueFeeds)
  syncDue({ waitSeconds }: { waitSeconds: number }): Promise<SyncOutcome[]> {
    return this.scheduler.syncDue(Math.min(waitSeconds, MAX_WAIT_SECONDS) * 1000);
  }

  @Handles(purgeSource)
  async purge({ id }: { id: string }): Promise<Purged> {
    await this.view(id);
    const stored = await this.db.findOneBy(StoredSource, { id });
    if (stored && !(await this.leases.runExclusive(leaseOf(id), () => this.purger.purge(stored)))) {
      throw new ApiError(
        'CONFLICT',
        'This source is being synced or purged. Pause it and try again.',
      );
    }
    return { id, removed: stored?.records ?? 0 };
  }

  private async view(id: string): Promise<SourceView> {
    const view = (await this.list()).data.items.find((one) => one.id === id);
    if (!view) throw notFound('source');
    return view;
  }
}
