import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { nucleiIndex } from './format.js';

export const nuclei: Feed = {
  id: 'nuclei',
  url: 'https://raw.githubusercontent.com/projectdiscovery/nuclei-templates/main/cves.json',
  everyMs: DAY_MS,
  formats: [nucleiIndex],
};
