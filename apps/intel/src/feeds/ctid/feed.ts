import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { ctidMappings } from './format.js';

/** Each release has a path of its own, and there is none for the latest. */
export const ctid: Feed = {
  id: 'ctid',
  url: 'https://raw.githubusercontent.com/center-for-threat-informed-defense/mappings-explorer/main/mappings/kev/attack-16.1/kev-07.28.2025/enterprise/kev-07.28.2025_attack-16.1-enterprise.json',
  everyMs: 7 * DAY_MS,
  formats: [ctidMappings],
};
