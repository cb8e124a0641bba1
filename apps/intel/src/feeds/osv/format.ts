import { jsonRecords, tryParse } from '../../files/json.js';
import { parseYaml, wholeText } from '../../files/whole.js';
import { documents } from '../../records/document.js';
import { fieldsOf } from '../../records/field-readers.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import { readAdvisory } from './record.js';

const JSON_START = /^\s*[[{]/;

function hasKeys(head: string, key: (name: string) => RegExp): boolean {
  return ['id', 'modified', '(affected|withdrawn)'].every((name) => key(name).test(head));
}

/** JSON as osv.dev serves it, and YAML as the advisory databases keep it. */
export const osvAdvisory: FeedFormat = {
  name: 'OSV',

  recognises: (head) =>
    JSON_START.test(head)
      ? /"id"\s*:\s*"[A-Z][A-Za-z]+-/.test(head) &&
        hasKeys(head, (name) => new RegExp(`"${name}"\\s*:\\s*["[]`))
      : hasKeys(head, (name) => new RegExp(`^${name}:`, 'm')),

  readNext(text, skip) {
    const fields = fieldsOf(tryParse(text));
    if (!fields.id || !fields.modified || !(fields.affected ?? fields.withdrawn)) return null;
    const record = readOrSkip(() => readAdvisory(fields), skip);
    return record ? [documents('osv', 'advisory', [record])] : [];
  },
  async *read(file, skip) {
    const isJson = JSON_START.test(file.head);
    const elements = isJson ? jsonRecords(file, skip) : [parseYaml(await wholeText(file))];
    for await (const element of elements) {
      const record = readOrSkip(() => readAdvisory(fieldsOf(element)), skip);
      if (record) yield documents('osv', 'advisory', [record]);
    }
  },
};
