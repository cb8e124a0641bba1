import { JsonArray } from '../../files/json.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import { fieldsOf } from '../../records/field-readers.js';
import { readNvdRecord } from './record.js';

/** Pages of the CVE API 2.0, and NVD's yearly files, which have the same envelope. */
export const nvdApi: FeedFormat = {
  name: 'NVD',

  recognises: (head) =>
    /^\s*\{/.test(head) &&
    /"format"\s*:\s*"NVD_CVE"|"vulnerabilities"\s*:\s*\[\s*\{\s*"cve"\s*:\s*\{/.test(head),

  async *read(file, skip) {
    for await (const element of new JsonArray(file, 'vulnerabilities')) {
      const record = readOrSkip(() => readNvdRecord(fieldsOf(fieldsOf(element).cve)), skip);
      if (record) yield { kind: 'claims', source: 'nvd', records: [record] };
    }
  },
};
