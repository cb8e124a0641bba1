import { CLAIM_LIMITS, type ClaimRecord } from '../../records/claim.js';
import { JsonArray } from '../../files/json.js';
import { cvssOf, cwesOf, productsOf } from '../../records/cve-parts.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import {
  cveIdOf,
  dayOf,
  type Fields,
  fieldsOf,
  listOf,
  required,
  textOf,
  timeOf,
} from '../../records/field-readers.js';

/** The files in examples/starter. */
export const starterSet: FeedFormat = {
  name: 'Starter set',

  recognises: (head) => /^\s*\{\s*"format"\s*:\s*"bartizan-starter-cves"/.test(head),

  async *read(file, skip) {
    const asOf = /"as_of"\s*:\s*"([^"]*)"/.exec(file.head)?.[1];
    for await (const entry of new JsonArray(file, 'cves')) {
      const record = readOrSkip(() => readEntry(fieldsOf(entry), asOf), skip);
      if (record) yield { kind: 'claims', source: 'starter', records: [record] };
    }
  },
};

function readEntry(entry: Fields, asOf: string | undefined): ClaimRecord {
  const cveId = required(cveIdOf(entry.id), 'CVE id');
  const dateAdded = dayOf(entry.added_to_kev);
  const ransomware = entry.ransomware === true;
  const cvss = fieldsOf(entry.cvss);
  return {
    cveId,
    asOf: required(timeOf(asOf), 'as_of date'),
    claim: {
      published: required(dayOf(entry.published) ?? dateAdded, 'date'),
      title: textOf(entry.title),
      description: textOf(entry.description, CLAIM_LIMITS.description),
      cvss: cvssOf({ baseScore: cvss.score }, textOf(cvss.version) ?? '3.1'),
      cwes: cwesOf(listOf(entry.cwes)),
      products: productsOf([entry]),
      references: [`https://www.cve.org/CVERecord?id=${cveId}`],
      kev: dateAdded ? { dateAdded, ransomware, dueDate: null, requiredAction: null } : undefined,
    },
  };
}
