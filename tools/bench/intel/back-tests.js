// The two populations of the back-tests, each as the score would have seen it on the day.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { readNvdRecord } from '../../../dist/apps/intel/src/feeds/nvd/record.js';
import { productRefs, TrackRecords } from '../../../dist/apps/intel/src/records/track-record.js';
import { mergeClaims } from '../../../dist/apps/intel/src/store/scoring/merge-claims.js';

const CUT_OFF = '2024-03-04';
export const FILES = {
  kev: 'intel/kev/known_exploited_vulnerabilities-2026-08-07.json.gz',
  known: 'intel/exploits/cvss-bt-2024-03-04.csv.gz',
  nvd: 'intel/nvd',
};

const unzip = (path) => gunzipSync(readFileSync(path));
const kevOf = (data) => JSON.parse(unzip(join(data, FILES.kev))).vulnerabilities;

/**
 * The table names no products, and the NVD files cover a fifth of it and lean towards KEV, so no
 * CVE here has a track record.
 */
export function knownCves(data) {
  const added = new Map(kevOf(data).map(({ cveID, dateAdded }) => [cveID, dateAdded]));
  return parse(unzip(join(data, FILES.known)), { columns: true })
    .filter((row) => row.cisa_kev !== 'True' && !(added.get(row.cve) <= CUT_OFF))
    .map((row) => ({
      id: row.cve,
      exploited: added.has(row.cve),
      cohort: CUT_OFF,
      today: CUT_OFF,
      evidence: {
        published: row.published_date.slice(0, 10),
        cvss: { score: Number(row.base_score), version: row.cvss_version, vector: row.base_vector },
        epss:
          row.epss === 'False'
            ? undefined
            : { score: Number(row.epss), percentile: null, date: CUT_OFF },
        exploit: exploitIn(row),
      },
    }));
}

/** Only the indexes that the product syncs. */
function exploitIn(row) {
  const source = 'an index';
  const inRepositories = row.poc_github === 'True';
  if (row.metasploit === 'True' || row.nuclei === 'True')
    return { maturity: 'weaponised', source, inRepositories };
  return inRepositories ? { maturity: 'proof-of-concept', source, inRepositories } : undefined;
}

const isInTest = (day) => (day > CUT_OFF && day <= '2024-08-31') || day.startsWith('2026-08');

/** Each is scored on the day of its publication, with KEV as it stood at the cut-off. */
export function newCves(data) {
  const kev = kevOf(data);
  const listed = new Set(kev.map(({ cveID }) => cveID));
  const before = kev.filter(({ dateAdded }) => dateAdded <= CUT_OFF);
  const trackRecords = new TrackRecords(
    productRefs(before.map(({ vendorProject: vendor, product }) => ({ vendor, product }))),
  );
  const folder = join(data, FILES.nvd);
  return readdirSync(folder)
    .filter((name) => name.startsWith('nvd-2.0-'))
    .flatMap((name) => JSON.parse(unzip(join(folder, name))).vulnerabilities)
    .filter(({ cve }) => cve.vulnStatus !== 'Rejected' && isInTest(cve.published.slice(0, 10)))
    .map(({ cve }) => {
      const { products, hints, ...evidence } = evidenceAtPublication(cve);
      return {
        id: cve.id,
        exploited: listed.has(cve.id),
        cohort: cve.published.slice(0, 7),
        today: cve.published.slice(0, 10),
        evidence: { ...evidence, trackRecord: trackRecords.of(products, hints) },
      };
    });
}

/** The records were captured later, so what may have been added after exploitation is hidden. */
function evidenceAtPublication({
  id,
  published,
  descriptions,
  weaknesses,
  affected,
  metrics = {},
  sourceIdentifier,
}) {
  const scores = Object.fromEntries(
    Object.entries(metrics).filter(([name]) => name.startsWith('cvss')),
  );
  const { claim } = readNvdRecord({
    id,
    published,
    descriptions,
    weaknesses,
    affected,
    sourceIdentifier,
    metrics: scores,
  });
  const asOf = new Date(published);
  return mergeClaims(id, [{ source: 'nvd', asOf, firstSeenAt: asOf, claim }]).evidence;
}

/**
 * For each exploited CVE, its chance of being in the top `share` of its cohort. Ties at the cut
 * get their expected share.
 */
export function caught(cves, rank, share) {
  const scored = cves.map((cve) => ({ ...cve, score: rank(cve) }));
  const cohorts = new Map();
  for (const { cohort, score } of scored) {
    if (!cohorts.get(cohort)?.push(score)) cohorts.set(cohort, [score]);
  }
  return scored
    .filter(({ exploited }) => exploited)
    .map(({ id, cohort, score }) => {
      const all = cohorts.get(cohort);
      const above = all.filter((other) => other > score).length;
      const tied = all.filter((other) => other === score).length;
      return { id, chance: Math.min(Math.max((all.length * share - above) / tied, 0), 1) };
    });
}
