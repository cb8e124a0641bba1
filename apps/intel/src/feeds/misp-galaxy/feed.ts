import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { mispGalaxy } from './format.js';

export const galaxies: Feed = {
  id: 'misp-galaxy',
  url: 'https://raw.githubusercontent.com/MISP/misp-galaxy/main/clusters',
  everyMs: DAY_MS,
  formats: [mispGalaxy],
  files: ['ransomware.json', 'threat-actor.json', 'malpedia.json'],
};
