import { HOUR_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { epssCsv } from './format.js';

/** It redirects to the file of the day. */
export const epss: Feed = {
  id: 'epss',
  url: 'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz',
  everyMs: 6 * HOUR_MS,
  formats: [epssCsv],
  staleAfterMs: 72 * HOUR_MS,
};
