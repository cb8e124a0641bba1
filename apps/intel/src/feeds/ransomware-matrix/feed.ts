import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { ransomwareMatrix } from './format.js';

export const matrix: Feed = {
  id: 'ransomware-matrix',
  url: 'https://codeload.github.com/BushidoUK/Ransomware-Vulnerability-Matrix/tar.gz/HEAD',
  everyMs: DAY_MS,
  formats: [ransomwareMatrix],
};
