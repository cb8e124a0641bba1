import type { SourceView } from '#contracts';
import type { Metrics } from '#platform';

/** Statuses of a feed that is meant to be syncing. */
const SYNCED = ['ok', 'syncing', 'waiting', 'failing'];

/** Files that were imported once, and feeds that are off or paused, should page nobody. */
function isWatched({ status, records }: SourceView): boolean {
  return SYNCED.includes(status) || (status === 'offline' && records > 0);
}

/** Every replica reports all feeds, so queries take the `max` and not the sum. */
export function reportFeeds(metrics: Metrics, sources: () => Promise<SourceView[]>): void {
  const gauge = (name: string, help: string, valueOf: (source: SourceView) => number): void =>
    metrics.gauge({ name, help, labels: ['feed'] }, async () =>
      (await sources())
        .filter(isWatched)
        .map((source) => ({ labels: { feed: source.id }, value: valueOf(source) })),
    );

  gauge('feed_stale', '1 if neither its last sync nor its newest record is recent.', (source) =>
    Number(source.stale),
  );
  gauge('feed_failing', '1 if its last sync failed.', (source) =>
    Number(source.last_error !== null),
  );
  gauge('feed_records', 'The records stored from it.', (source) => source.records);
}
