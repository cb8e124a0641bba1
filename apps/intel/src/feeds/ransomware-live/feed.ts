import { HOUR_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { ransomwareLiveGroups, ransomwareLiveVictims } from './format.js';

/** Off until the operator names it, because its terms for reuse are its own. */
export const ransomwareLive: Feed = {
  id: 'ransomware-live',
  url: 'https://api.ransomware.live/v2',
  urlWithKey: 'https://api-pro.ransomware.live',
  optIn: true,
  everyMs: 4 * HOUR_MS,
  // Without a key it takes about one request a minute.
  pauseMs: (hasKey) => (hasKey ? 1000 : 61_000),
  formats: [ransomwareLiveVictims, ransomwareLiveGroups],

  async sync(run) {
    const options = run.key ? { headers: { 'x-api-key': run.key } } : {};
    const paths = [run.key ? 'victims/recent' : 'recentvictims', 'groups'];
    await run.each(paths, (path) => run.load(run.at(path), options));
  },
};
