import { z } from 'zod';
import { DAY_MS, HOUR_MS } from '#contracts';
import type { Feed, FeedClient } from '../common/feed.js';
import { SyncError } from '../common/sync-errors.js';
import { nvdApi } from './format.js';

const PAGE_SIZE = 2000;
const MAX_WINDOW_MS = 119 * DAY_MS;

/** A change can show in the API some time after the time that it bears. */
const OVERLAP_MS = HOUR_MS;

/** The next offset in a paged list, and the list's length at that point. */
const Place = z.object({ index: z.number(), total: z.number().optional() });
type Place = z.infer<typeof Place>;

const Position = z.object({
  /** All changes before this are stored, or will be once the full load ends. */
  since: z.number(),
  /** How far the full load has come. Absent once it has ended. */
  loaded: z.number().optional(),
  /** The window of changes that is partly stored. */
  window: Place.extend({ end: z.number() }).optional(),
});

export const nvd: Feed = {
  id: 'nvd',
  url: 'https://services.nvd.nist.gov/rest/json/cves/2.0',
  everyMs: 2 * HOUR_MS,
  // NVD allows 5 requests in 30 seconds, or 50 with a key.
  pauseMs: (hasKey) => (hasKey ? 1000 : 6500),
  formats: [nvdApi],

  async sync(run) {
    const position = Position.safeParse(run.position).data ?? { since: Date.now(), loaded: 0 };
    const { since, loaded } = position;
    if (loaded !== undefined) {
      await loadPages(run, {}, { index: loaded }, ({ index }) =>
        run.savePosition({ since, loaded: index }),
      );
      await run.savePosition({ since });
    }
    await loadChanges(run, position);
  },
};

async function loadChanges(
  run: FeedClient,
  { since, window }: z.infer<typeof Position>,
): Promise<void> {
  for (const now = Date.now(); since < now; window = undefined) {
    const end = window?.end ?? Math.min(since + MAX_WINDOW_MS, now);
    const filter = {
      lastModStartDate: new Date(since - OVERLAP_MS).toISOString(),
      lastModEndDate: new Date(end).toISOString(),
    };
    await loadPages(run, filter, window ?? { index: 0 }, (place) =>
      run.savePosition({ since, window: { ...place, end } }),
    );
    await run.savePosition({ since: (since = end) });
  }
}

async function loadPages(
  run: FeedClient,
  filter: Record<string, string>,
  { index, total }: Place,
  onPage: (next: Place) => Promise<void>,
): Promise<void> {
  while (index < (total ?? Infinity)) {
    const { records, stated } = await run.retrying(() => loadPage(run, filter, index));
    // A record that changes again leaves the window, and those after it move up.
    const movedUp = Math.max((total ?? 0) - stated, 0);
    index = movedUp > 0 ? Math.max(index - movedUp, 0) : index + records;
    total = stated;
    await onPage({ index, total });
    run.progress(index, total);
  }
}

async function loadPage(
  run: FeedClient,
  filter: Record<string, string>,
  index: number,
): Promise<{ records: number; stated: number }> {
  const url = run.at('', {
    ...filter,
    resultsPerPage: String(PAGE_SIZE),
    startIndex: String(index),
  });
  const headers: Record<string, string> = run.key ? { apiKey: run.key } : {};
  const { records, edges } = await run.load(url, { headers, mayBeUnreadable: true });
  const stated = Number(/"totalResults"\s*:\s*(\d+)/.exec(edges)?.[1]);
  if (Number.isNaN(stated)) throw new SyncError('NVD sent a page with no `totalResults`.');
  // The whole list is never empty and never shrinks. A window may be or do either.
  const lacks = index < stated || (!filter.lastModStartDate && stated < Math.max(index, 1));
  if (records === 0 && lacks) throw new SyncError(`NVD sent an empty page at record ${index}.`);
  return { records, stated };
}
