import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { mispWarningList } from './format.js';

const LISTS = [
  'amazon-aws',
  'cloudflare',
  'common-ioc-false-positive',
  'eicar.com',
  'empty-hashes',
  'github',
  'lots-project',
  'public-dns-v4',
  'rfc1918',
  'rfc3849',
  'rfc5735',
  'rfc6598',
  'rfc6761',
  'tlds',
  'tranco10k',
  'url-shortener',
];

export const warningLists: Feed = {
  id: 'misp-warninglists',
  url: 'https://raw.githubusercontent.com/MISP/misp-warninglists/main/lists',
  everyMs: DAY_MS,
  formats: [mispWarningList],
  files: LISTS.map((list) => `${list}/list.json`),
};
