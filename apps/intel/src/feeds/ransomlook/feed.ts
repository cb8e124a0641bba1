import { DAY_MS, HOUR_MS, utcDay } from '#contracts';
import type { Feed } from '../common/feed.js';
import { ransomLookPosts } from './format.js';

const FIRST_LOAD_DAYS = 730;
const OVERLAP_DAYS = 3;

/** /posts gives only the group and the time, so no victim's name is even downloaded. */
export const ransomLook: Feed = {
  id: 'ransomlook',
  url: 'https://www.ransomlook.io/api',
  everyMs: 2 * HOUR_MS,
  formats: [ransomLookPosts],

  async sync(run) {
    const since = run.syncedAt?.getTime() ?? Date.now() - FIRST_LOAD_DAYS * DAY_MS;
    await run.load(
      run.at('posts', { from: utcDay(since - OVERLAP_DAYS * DAY_MS), to: utcDay(Date.now()) }),
    );
  },
};
