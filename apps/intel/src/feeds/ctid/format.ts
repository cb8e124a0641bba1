import { type Document, documents } from '../../records/document.js';
import { JsonArray } from '../../files/json.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import {
  cveIdOf,
  type Fields,
  fieldsOf,
  required,
  techniqueIdOf,
  textOf,
  timeOf,
} from '../../records/field-readers.js';

export const ctidMappings: FeedFormat = {
  name: 'CTID mappings',

  recognises: (head) => /^\s*\{/.test(head) && /"mapping_framework"\s*:\s*"(kev|cve)"/.test(head),

  async *read(file, skip) {
    const [, month, day, year] =
      /"last_update"\s*:\s*"(\d\d)\/(\d\d)\/(\d{4})"/.exec(file.head) ?? [];
    const asOf = timeOf(`${year}-${month}-${day}`);
    const seen = new Set<string>();
    for await (const element of new JsonArray(file, 'mapping_objects')) {
      const record = readOrSkip(() => readMapping(fieldsOf(element)), skip);
      if (!record) continue;
      if (seen.has(record.id)) skip('listed twice');
      else yield documents('ctid', 'mapping', [{ ...record, asOf }]);
      seen.add(record.id);
    }
  },
};

function readMapping(mapping: Fields): Document<'mapping'> {
  const cve = required(cveIdOf(mapping.capability_id), 'CVE id');
  const technique = required(techniqueIdOf(mapping.attack_object_id), 'technique id');
  const role = textOf(mapping.mapping_type) ?? 'uncategorized';
  const name = textOf(mapping.attack_object_name) ?? technique;
  const comment = textOf(mapping.comments, 2000);
  return { id: `${cve} ${technique} ${role}`, body: { cve, technique, name, role, comment } };
}
