import { Injectable } from '@nestjs/common';
import type { ImportCounts } from '#contracts';
import { Log, Settings } from '#platform';
import type { Feed } from '../../feeds/common/feed.js';
import { SOURCES } from '../../records/source-catalogue.js';

const PROGRESS_EVERY_MS = 10_000;

const count = (number: number): string => number.toLocaleString('en');

/** Logs each sync, and tells whoever has just started the product how the first one is going. */
@Injectable()
export class SyncReporter {
  private readonly isWatched: boolean;
  private readonly shownAt = new Map<Feed, number>();

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    this.isWatched = settings.embedded || process.stdout.isTTY;
  }

  started(feed: Feed, isFirst: boolean): void {
    if (!isFirst) return;
    this.shownAt.set(feed, performance.now());
    this.say(feed, 'first sync started');
  }

  progress(feed: Feed, done: number, total: number): void {
    if (performance.now() - (this.shownAt.get(feed) ?? Infinity) < PROGRESS_EVERY_MS) return;
    this.shownAt.set(feed, performance.now());
    this.say(feed, `${count(done)} of ${count(total)}`);
  }

  ended(feed: Feed, counts: ImportCounts): void {
    this.log.info('A feed was synced', { feed: feed.id, ...counts });
    const records = counts.added + counts.changed + counts.unchanged;
    if (this.shownAt.delete(feed)) this.say(feed, `done, ${count(records)} records`);
  }

  failed(feed: Feed, reason: string, retryAt: Date, failures: number): void {
    const isShown = this.shownAt.delete(feed) && this.isWatched;
    if (isShown) this.say(feed, `failed, and will be tried again. ${reason}`);
    // With no network every feed fails each time, which must not bury a terminal.
    const isNews = failures === 1 && !isShown;
    this.log[isNews ? 'warn' : 'info']('A feed failed', {
      feed: feed.id,
      reason,
      retry_at: retryAt,
    });
  }

  say(feed: Feed, text: string): void {
    if (this.isWatched) console.log(`${SOURCES[feed.id].name}: ${text.replace(/\p{Cc}/gu, '?')}`);
  }
}
