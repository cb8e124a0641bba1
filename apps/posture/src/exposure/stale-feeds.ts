import { listSources } from '#contracts';
import type { Bus } from '#platform';

const FEEDS = ['osv', 'cisa-kev', 'epss'];

/** Of those that an exposure rests on. */
export async function staleFeeds(bus: Bus): Promise<string[]> {
  const { items } = (await bus.send(listSources, null)).data;
  return items.flatMap(({ id, stale, records }) =>
    FEEDS.includes(id) && stale && records > 0 ? id : [],
  );
}
