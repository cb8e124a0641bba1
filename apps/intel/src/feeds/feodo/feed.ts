import { HOUR_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { feodoCsv, feodoJson } from './format.js';

/** The CSV has a header even while the list is empty, and the JSON then has nothing to know it by. */
export const feodo: Feed = {
  id: 'feodo',
  url: 'https://feodotracker.abuse.ch/downloads/ipblocklist.csv',
  everyMs: HOUR_MS,
  formats: [feodoCsv, feodoJson],
};
