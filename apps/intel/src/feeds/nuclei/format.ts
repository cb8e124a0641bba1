import { jsonRecords } from '../../files/json.js';
import { exploitClaims } from '../common/exploit-parts.js';
import type { FeedFormat } from '../common/feed-format.js';
import { cveIdOf, fieldsOf } from '../../records/field-readers.js';

/** cves.json of nuclei-templates, which has one template to a line. */
export const nucleiIndex: FeedFormat = {
  name: 'nuclei',

  recognises: (head) => /^[\s[]*\{\s*"ID"\s*:\s*"CVE-/.test(head) && /"file_path"\s*:/.test(head),

  async *read(file, skip) {
    const cveIds: string[] = [];
    for await (const template of jsonRecords(file, skip)) {
      const cveId = cveIdOf(fieldsOf(template).ID);
      if (cveId) cveIds.push(cveId);
      else skip('no valid CVE id');
    }
    yield exploitClaims('nuclei', 'weaponised', cveIds);
  },
};
