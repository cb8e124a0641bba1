import { DAY_MS, type SourceView } from '#contracts';
import type { FeedConfig } from '../sync/feed-settings.js';
import { type Feed, staleAfterMs } from '../../feeds/common/feed.js';
import { sourceInfo } from '../../records/source-catalogue.js';
import type { StoredSource } from '../../store/entities/source.entity.js';

/** For the starter set and for teams' files, which nothing refreshes. */
const FILE_STALE_AFTER_MS = 30 * DAY_MS;

export interface SourceFacts {
  id: string;
  stored?: StoredSource;
  feed?: Feed;
  config?: FeedConfig;
  isSyncing: boolean;
}

export function sourceView(facts: SourceFacts): SourceView {
  const { id, stored, feed, config } = facts;
  const status = statusOf(facts);
  const time = (date?: Date | null): string | null => date?.toISOString() ?? null;
  // Importing an old snapshot today does not make it fresh. Only data with no dates counts from then.
  const freshAt = latest(stored?.syncedAt, stored?.newestAt ?? (feed ? null : stored?.storedAt));
  const ageMs = Date.now() - (freshAt?.getTime() ?? 0);
  return {
    id,
    ...sourceInfo(id),
    status,
    note: config?.stopped?.note ?? null,
    records: stored?.records ?? 0,
    stale: ageMs > (feed ? staleAfterMs(feed) : FILE_STALE_AFTER_MS),
    newest_record: time(stored?.newestAt),
    last_success: time(
      stored?.failures ? stored.syncedAt : latest(stored?.syncedAt, stored?.storedAt),
    ),
    last_error: stored?.lastError ?? null,
    last_error_at: time(stored?.lastErrorAt),
    next_sync: ['ok', 'failing'].includes(status) ? time(stored?.nextSyncAt) : null,
    redistribute: stored?.redistribute ?? true,
  };
}

function statusOf({ stored, config, isSyncing }: SourceFacts): SourceView['status'] {
  if (!config) return 'imported';
  if (stored?.paused) return 'paused';
  if (config.stopped) return config.stopped.status;
  if (isSyncing) return 'syncing';
  if (stored?.failures) return 'failing';
  return stored?.syncedAt ? 'ok' : 'waiting';
}

function latest(...dates: (Date | null | undefined)[]): Date | null {
  return dates.reduce<Date | null>((a, b) => (b && (!a || b > a) ? b : a), null);
}
