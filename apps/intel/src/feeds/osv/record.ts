import { readOsv, withoutRepeatedVersions } from '#inventory';
import type { Document } from '../../records/document.js';
import { type Fields, required, textOf, timeOf } from '../../records/field-readers.js';

export function readAdvisory(record: Fields): Document<'advisory'> {
  const id = required(textOf(record.id), 'id');
  const modified = required(timeOf(record.modified), 'modified date');
  if (record.withdrawn) return { id, asOf: modified, body: null };
  const advisory = readOsv(id, record);
  return {
    id,
    asOf: modified,
    body: Object.assign(advisory, {
      titleInferred: textOf(record.summary) === undefined,
      published: timeOf(record.published) ?? modified,
      modified,
      packages: advisory.packages.map(withoutRepeatedVersions),
    }),
  };
}
