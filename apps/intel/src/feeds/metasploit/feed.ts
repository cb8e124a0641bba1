import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { metasploitModules } from './format.js';

export const metasploit: Feed = {
  id: 'metasploit',
  url: 'https://raw.githubusercontent.com/rapid7/metasploit-framework/master/db/modules_metadata_base.json',
  everyMs: DAY_MS,
  formats: [metasploitModules],
};
