import { HOUR_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { kevCsv, kevJson } from './format.js';

export const cisaKev: Feed = {
  id: 'cisa-kev',
  url: 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
  // cisa.gov refuses some cloud networks.
  fallbackUrl:
    'https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json',
  everyMs: HOUR_MS,
  formats: [kevJson, kevCsv],
};
