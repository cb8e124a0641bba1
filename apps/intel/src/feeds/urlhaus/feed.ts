import { HOUR_MS } from '#contracts';
import { ABUSE_CH_KEY, type Feed } from '../common/feed.js';
import { urlhausCsv } from './format.js';

/** The export covers 30 days, so a gap shorter than that loses nothing. */
export const urlhaus: Feed = {
  id: 'urlhaus',
  url: 'https://urlhaus-api.abuse.ch/v2/files/exports/{key}/recent.csv',
  everyMs: HOUR_MS,
  formats: [urlhausCsv],
  key: ABUSE_CH_KEY,
};
