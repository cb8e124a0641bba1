import { CLAIM_LIMITS, type ClaimRecord } from '../../records/claim.js';
import { cwesOf, linksOf, productsOf } from '../../records/cve-parts.js';
import {
  cveIdOf,
  dayOf,
  type Fields,
  listOf,
  required,
  textOf,
} from '../../records/field-readers.js';

/** Takes the fields by their names in lower case, from JSON or CSV. */
export function readKevEntry(entry: Fields): ClaimRecord {
  const cveId = required(cveIdOf(entry.cveid), 'CVE id');
  const dateAdded = required(dayOf(entry.dateadded), 'dateAdded in the form YYYY-MM-DD');
  const notes = textOf(entry.notes, CLAIM_LIMITS.description) ?? '';
  return {
    cveId,
    asOf: `${dateAdded}T00:00:00.000Z`,
    claim: {
      published: dateAdded,
      title: textOf(entry.vulnerabilityname),
      description: textOf(entry.shortdescription, CLAIM_LIMITS.description),
      cwes: cwesOf(typeof entry.cwes === 'string' ? entry.cwes.split(',') : listOf(entry.cwes)),
      products: productsOf([{ vendor: entry.vendorproject, product: entry.product }]),
      references: linksOf(notes.split(/[\s;]+/).map((word) => word.replace(/[.,]$/, ''))),
      kev: {
        dateAdded,
        dueDate: dayOf(entry.duedate) ?? null,
        requiredAction: textOf(entry.requiredaction, CLAIM_LIMITS.description) ?? null,
        // The other value is "Unknown", which is not a denial.
        ransomware: textOf(entry.knownransomwarecampaignuse)?.toLowerCase() === 'known',
      },
    },
  };
}
