import { z } from 'zod';
import { HOUR_MS } from '#contracts';
import { timeOf } from '../../records/field-readers.js';
import type { Feed, FeedClient } from '../common/feed.js';
import { SyncError } from '../common/sync-errors.js';
import { osvAdvisory } from './format.js';

/** Past this many changes, the whole archive is the lighter download. */
const MAX_SINGLE_FILES = 1000;

/** A record can be exported some time after the time that it bears. */
const OVERLAP_MS = 2 * HOUR_MS;

/** For each ecosystem, the time of the newest change that is stored. */
const Position = z.record(z.string(), z.number());

export const osv: Feed = {
  id: 'osv',
  url: 'https://storage.googleapis.com/osv-vulnerabilities',
  everyMs: 6 * HOUR_MS,
  formats: [osvAdvisory],

  async sync(run) {
    const position = Position.safeParse(run.position).data ?? {};
    await run.each(run.osvEcosystems, async ({ name: ecosystem, isOptional }) => {
      const folder = encodeURIComponent(ecosystem);
      const since = position[ecosystem];
      if (since === undefined) {
        const { records, newest = Date.now() } = await run.load(run.at(`${folder}/all.zip`), {
          mayBeGone: isOptional,
        });
        if (records === 0 && isOptional) return undefined;
        return run.savePosition(Object.assign(position, { [ecosystem]: newest }));
      }
      await run.ifChanged(run.at(`${folder}/modified_id.csv`), async (list) => {
        const newest = await loadChanges(run, folder, list, since);
        await run.savePosition(Object.assign(position, { [ecosystem]: newest }));
      });
    });
  },
};

/** Each line is a time and an id. Returns the new position. */
async function loadChanges(
  run: FeedClient,
  folder: string,
  list: string,
  since: number,
): Promise<number> {
  const all = list.split('\n').flatMap((line) => {
    const [modified, id] = line.trim().split(',');
    const time = timeOf(modified);
    return time && id ? { time: Date.parse(time), id } : [];
  });
  if (all.length === 0) throw new SyncError('The reply is not a list of changes to OSV.');
  const changes = all.filter(({ time }) => time > since - OVERLAP_MS);
  if (changes.length > MAX_SINGLE_FILES) {
    return (await run.load(run.at(`${folder}/all.zip`))).newest ?? since;
  }
  for (const { id, time } of changes) {
    const mayBeGone = Date.now() - time > OVERLAP_MS;
    const url = run.at(`${folder}/${encodeURIComponent(id)}.json`);
    await run.retrying(() => run.load(url, { mayBeGone, mayBeUnreadable: true }));
  }
  return Math.min(Math.max(since, ...changes.map(({ time }) => time)), Date.now());
}
