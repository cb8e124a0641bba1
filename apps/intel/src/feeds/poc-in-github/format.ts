import { wholeJson } from '../../files/whole.js';
import { exploitClaims } from '../common/exploit-parts.js';
import type { FeedFormat } from '../common/feed-format.js';

/** A file lists repositories, and only its name says which CVE they are for. */
function cveIdIn(name: string): string | undefined {
  return /(CVE-\d{4}-\d{4,19})\.json(\.gz)?$/.exec(name)?.[1];
}

export const pocRepositories: FeedFormat = {
  name: 'PoC-in-GitHub',

  recognises: (head, name) =>
    cveIdIn(name) !== undefined && /^\s*\[/.test(head) && /"html_url"\s*:/.test(head),

  async *read(file, _, { name }) {
    await wholeJson(file);
    yield exploitClaims('poc-in-github', 'proof-of-concept', [cveIdIn(name) as string]);
  },
};
