import { DAY_MS, HOUR_MS } from '#contracts';
import { ABUSE_CH_KEY, type Feed } from '../common/feed.js';
import { threatFoxApi, threatFoxCsv } from './format.js';

/** The most that `get_iocs` reaches back. */
const MAX_DAYS = 7;

export const threatFox: Feed = {
  id: 'threatfox',
  url: 'https://threatfox-api.abuse.ch/api/v1/',
  key: ABUSE_CH_KEY,
  everyMs: HOUR_MS,
  formats: [threatFoxApi, threatFoxCsv],

  async sync(run) {
    const gapMs = Date.now() - (run.syncedAt?.getTime() ?? 0) + HOUR_MS;
    const days = Math.min(Math.max(Math.ceil(gapMs / DAY_MS), 1), MAX_DAYS);
    await run.load(run.url, {
      method: 'POST',
      headers: { 'auth-key': run.key ?? '', 'content-type': 'application/json' },
      body: JSON.stringify({ query: 'get_iocs', days }),
    });
  },
};
