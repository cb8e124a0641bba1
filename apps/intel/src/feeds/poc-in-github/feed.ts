import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { pocRepositories } from './format.js';

export const pocInGitHub: Feed = {
  id: 'poc-in-github',
  url: 'https://codeload.github.com/nomi-sec/PoC-in-GitHub/tar.gz/HEAD',
  everyMs: DAY_MS,
  formats: [pocRepositories],
};
