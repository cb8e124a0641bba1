import type { Alert, EventOf } from '#contracts';
import type { GroupDirectory } from '../features/groups/directory.js';
import { nameKey } from '../records/group-names.js';
import type { BatchChanges } from './batch-changes.js';

type Activity = EventOf<'ransomware.activity'>['data'];

/** One alert for each group that has posted new victims. */
export function ransomwareAlerts(news: BatchChanges, directory: GroupDirectory): Alert[] {
  const { key, timestamp, source } = news;
  const byGroup = new Map<string, Activity>();
  for (const { group: posted, discovered, sector = null, country = null } of news.victims) {
    const known = directory.named(posted).find(({ type }) => type === 'ransomware');
    const { id = `ransomware:${nameKey(posted)}`, name = posted, aliases = [] } = known ?? {};
    const activity = byGroup.get(id) ?? {
      group: { id, name, aliases },
      source,
      count: 0,
      victims: [],
    };
    activity.count = activity.victims.push({ discovered, sector, country });
    byGroup.set(id, activity);
  }
  return [...byGroup].map(([id, data]) => ({
    key: `${key} ${id}`,
    accountId: null,
    event: { type: 'ransomware.activity', timestamp, data },
  }));
}
