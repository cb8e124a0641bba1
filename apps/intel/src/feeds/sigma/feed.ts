import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { sigmaRule } from './format.js';

export const sigma: Feed = {
  id: 'sigma',
  url: 'https://github.com/SigmaHQ/sigma/releases/latest/download/sigma_all_rules.zip',
  everyMs: DAY_MS,
  formats: [sigmaRule],
  staleAfterMs: 60 * DAY_MS,
};
