import type { Claim, ClaimRecord } from '../../records/claim.js';
import {
  affectedProducts,
  cvssOf,
  cwesOf,
  englishText,
  isTaggedExploit,
  linksOf,
  productsOf,
  ssvcOf,
} from '../../records/cve-parts.js';
import {
  cveIdOf,
  type Fields,
  fieldsOf,
  objectsOf,
  required,
  textOf,
  timeOf,
} from '../../records/field-readers.js';
import { affectedSpans, cpeSpan, type StatedSpan, versionsOf } from '../common/version-parts.js';

/** In order of preference. Most CVEs have a 3.1 score, so that is the one that compares best. */
const CVSS_VERSIONS = [
  ['cvssMetricV31', '3.1'],
  ['cvssMetricV30', '3.0'],
  ['cvssMetricV40', '4.0'],
  ['cvssMetricV2', '2.0'],
] as const;

/** The record's `cisa*` fields are not read: they lag KEV, which alone says what is in KEV. */
export function readNvdRecord(cve: Fields): ClaimRecord {
  const cveId = required(cveIdOf(cve.id), 'CVE id');
  const published = required(timeOf(cve.published), 'publication date');
  const metrics = fieldsOf(cve.metrics);
  const references = objectsOf(cve.references);
  const weaknesses = objectsOf(cve.weaknesses).flatMap(({ description }) => objectsOf(description));
  const affected = objectsOf(cve.affected).flatMap(({ affectedData }) => objectsOf(affectedData));
  const cpes = vulnerableCpes(cve.configurations);
  return {
    cveId,
    asOf: timeOf(cve.lastModified) ?? published,
    claim: {
      published,
      assigner: /([^@.]+)\.[a-z]+$/i.exec(textOf(cve.sourceIdentifier) ?? '')?.[1],
      rejected: cve.vulnStatus === 'Rejected' || undefined,
      description: englishText(cve.descriptions),
      cvss: preferredCvss(metrics),
      cwes: cwesOf(weaknesses.map(({ value }) => value)),
      products: productsOf([...affectedProducts(affected), ...cpes]),
      versions: versionsOf(cpes.length > 0 ? cpes : affectedSpans(affected)),
      references: linksOf(references.map(({ url }) => url)),
      ssvc: ssvcOf(objectsOf(metrics.ssvcV203).map(({ ssvcData }) => fieldsOf(ssvcData))),
      exploit: references.some(isTaggedExploit) ? 'proof-of-concept' : undefined,
    },
  };
}

/** Of several scores of one version, the primary one is taken. */
function preferredCvss(metrics: Fields): Claim['cvss'] {
  const scores = CVSS_VERSIONS.flatMap(([key, version]) =>
    objectsOf(metrics[key])
      .sort((a, b) => Number(b.type === 'Primary') - Number(a.type === 'Primary'))
      .flatMap(({ cvssData }) => cvssOf(cvssData, version) ?? []),
  );
  return scores[0];
}

const CPE_NAMES = /^cpe:2\.3:[aoh]:((?:\\.|[^:\\])+):((?:\\.|[^:\\])+)(?::([^:]*):([^:]*))?/;

/** Platforms that the flaw merely runs on are in the list too, marked as not vulnerable. */
function vulnerableCpes(configurations: unknown): StatedSpan[] {
  const matches = objectsOf(configurations)
    .flatMap(({ nodes }) => objectsOf(nodes))
    .flatMap(({ cpeMatch }) => objectsOf(cpeMatch));
  return matches.flatMap((match) => {
    const { vulnerable, criteria } = match;
    const names = vulnerable === true && typeof criteria === 'string' && CPE_NAMES.exec(criteria);
    if (!names) return [];
    const [, vendor, product, version, update] = names;
    return {
      vendor: unescapeCpe(vendor),
      product: unescapeCpe(product),
      span: cpeSpan(match, version, update),
    };
  });
}

function unescapeCpe(name = ''): string {
  const plain = name.includes('\\') ? name.replace(/\\(.)/g, '$1') : name;
  return plain.includes('_') ? plain.replaceAll('_', ' ') : plain;
}
