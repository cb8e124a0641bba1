import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { SyncOutcome } from '#contracts';
import { Log, Platform } from '#platform';
import type { Feed } from '../../feeds/common/feed.js';
import { FEEDS } from '../../feeds/feeds.js';
import { StoredSource } from '../../store/entities/source.entity.js';
import { FeedSettings } from './feed-settings.js';
import { FeedSyncer, isDue } from './feed-syncer.js';
import { SyncReporter } from './sync-reporter.js';

const TICK_MS = 3000;

/** One more than the three long first loads, so that other feeds can sync meanwhile. */
const AT_A_TIME = 4;

/** How long the others wait for a first KEV catalogue, which alone makes the product useful. */
const KEV_HEAD_START_MS = 20_000;

interface Running {
  outcome: Promise<SyncOutcome>;
  stop: AbortController;
}

/** Starts the feeds that are due. When each is due is in the database, so any replica may do it. */
@Injectable()
export class SyncScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly running = new Map<Feed, Running>();
  private readonly closing = new AbortController();
  private timer?: NodeJS.Timeout;
  private round?: Promise<unknown>;

  constructor(
    private readonly db: EntityManager,
    private readonly settings: FeedSettings,
    private readonly syncer: FeedSyncer,
    private readonly reporter: SyncReporter,
    private readonly platform: Platform,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    if (this.platform.oneOff || this.platform.settings.values.BARTIZAN_OFFLINE) return;
    this.timer = setInterval(() => void this.tick(), TICK_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    this.closing.abort();
    await Promise.all([this.round, ...[...this.running.values()].map(({ outcome }) => outcome)]);
  }

  /** Starts it now if it is due, however many others are running. */
  start(feed: Feed): Promise<SyncOutcome> {
    const started = this.running.get(feed);
    if (started) return started.outcome;
    const stop = new AbortController();
    const outcome = this.syncer
      .syncIfDue(feed, AbortSignal.any([stop.signal, this.closing.signal]))
      .catch((error: unknown): SyncOutcome => {
        this.log.warn('A sync could not be recorded', { feed: feed.id, err: error });
        return { source: feed.id, outcome: 'failed', changes: 0, error: 'The database failed.' };
      })
      .finally(() => this.running.delete(feed));
    this.running.set(feed, { outcome, stop });
    return outcome;
  }

  async stop(feed: Feed): Promise<void> {
    const running = this.running.get(feed);
    running?.stop.abort();
    await running?.outcome;
  }

  /** Syncs all that are due, and reports on them when they have ended or the time is up. */
  async syncDue(waitMs: number): Promise<SyncOutcome[]> {
    const due = this.dueAmong(await this.storedSources());
    const outcomes = new Map<Feed, SyncOutcome>();
    const queue = [...due];
    const work = async (): Promise<void> => {
      for (let feed = queue.shift(); feed && !this.closing.signal.aborted; feed = queue.shift()) {
        outcomes.set(feed, await this.start(feed));
      }
    };
    await this.within(waitMs, Promise.all(Array.from({ length: AT_A_TIME }, work)));
    return due.map(
      (feed) =>
        outcomes.get(feed) ?? { source: feed.id, outcome: 'running', changes: 0, error: null },
    );
  }

  async within(ms: number, work: Promise<unknown>): Promise<void> {
    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, this.closing.signal]);
    await Promise.race([work, sleep(ms, undefined, { signal }).catch(() => undefined)]);
    ended.abort();
  }

  private tick(): void {
    this.round ??= this.startDue()
      .catch((error: unknown) => this.log.warn('Feeds could not be scheduled', { err: error }))
      .finally(() => (this.round = undefined));
  }

  private async startDue(): Promise<void> {
    const stored = await this.storedSources();
    const isUntried = (feed: Feed): boolean => !stored.get(feed.id)?.nextSyncAt;
    for (const feed of FEEDS) {
      // A pause may have been set through another replica.
      if (stored.get(feed.id)?.paused) this.running.get(feed)?.stop.abort();
    }
    for (const feed of this.dueAmong(stored).filter((one) => !this.running.has(one))) {
      if (this.running.size >= AT_A_TIME || this.closing.signal.aborted) return;
      const outcome = this.start(feed);
      if (feed.id === 'cisa-kev' && isUntried(feed)) {
        await this.within(KEV_HEAD_START_MS, outcome);
        this.nameMissingKeys();
      }
    }
  }

  private nameMissingKeys(): void {
    for (const feed of FEEDS) {
      const { stopped } = this.settings.of(feed);
      if (stopped?.status === 'needs_key') this.reporter.say(feed, `not synced. ${stopped.note}`);
    }
  }

  private async storedSources(): Promise<Map<string, StoredSource>> {
    return new Map((await this.db.find(StoredSource)).map((one) => [one.id, one]));
  }

  private dueAmong(stored: Map<string, StoredSource>): Feed[] {
    return FEEDS.filter((feed) => !this.settings.of(feed).stopped && isDue(stored.get(feed.id)));
  }
}
