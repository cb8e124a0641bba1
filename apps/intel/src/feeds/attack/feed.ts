import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { attackBundle } from './format.js';

/** MITRE releases twice a year. */
export const attack: Feed = {
  id: 'attack',
  url: 'https://raw.githubusercontent.com/mitre/cti/master/enterprise-attack/enterprise-attack.json',
  everyMs: 7 * DAY_MS,
  formats: [attackBundle],
  staleAfterMs: 270 * DAY_MS,
};
