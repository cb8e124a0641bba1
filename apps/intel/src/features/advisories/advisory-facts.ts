// What the advisories of a threat add to it.
import type { EntityManager } from 'typeorm';
import {
  type Caller,
  FREE_DELAY_HOURS,
  HOUR_MS,
  type ThreatDetail,
  visibilityOf,
} from '#contracts';
import { compareVersions, groupBy, isMalware, knownEcosystem, packageKey } from '#inventory';
import { CVE_ID } from '../../records/claim.js';
import { aliasKey, type Found } from '../../records/document.js';
import { documentsByKey } from '../../store/queries/documents.js';
import { relatedCves, threatRatings } from './ratings.js';

export type Advisories = Found<'advisory'>[];
export type AdvisoryFacts = Pick<
  ThreatDetail,
  'aliases' | 'packages' | 'related' | 'malware' | 'advisory_severity'
>;

const MAX_PACKAGES = 50;
const ADVISORY_ID = /^(?!CVE-)[A-Z]{2,20}-[\w:.-]{3,80}$/;

/** Ids are in upper case, except for the body of GitHub's. */
export function canonicalId(given: string): string {
  return given
    .trim()
    .toUpperCase()
    .replace(/(?<=^GHSA).*/, (body) => body.toLowerCase());
}

export function isAdvisoryId(id: string): boolean {
  return ADVISORY_ID.test(id);
}

/** The advisories that have this id, as their own or as an alias, and that the caller may see. */
export async function advisoriesOn(
  db: EntityManager,
  caller: Caller,
  id: string,
): Promise<Advisories> {
  const byKey = await documentsByKey(db, 'advisory', CVE_ID.test(id) ? [id] : [id, aliasKey(id)]);
  const until =
    visibilityOf(caller) === 'live' ? Infinity : Date.now() - FREE_DELAY_HOURS * HOUR_MS;
  const found = new Map([...byKey.values()].flat().map((one) => [one.id, one]));
  // In the matcher's order: those that rate it come first.
  return [...found.values()]
    .filter(({ body }) => Date.parse(body.published) <= until)
    .sort((a, b) => Number(!a.body.severity) - Number(!b.body.severity) || (a.id < b.id ? -1 : 1));
}

/** The id that findings give the flaw: its CVE's if it has one. An unknown id is returned as it is. */
export async function threatIdOf(
  db: EntityManager,
  caller: Caller,
  given: string,
): Promise<string> {
  const id = canonicalId(given);
  const found = isAdvisoryId(id) ? await advisoriesOn(db, caller, id) : [];
  const [own] = found.filter((one) => one.id === id);
  return own?.body.cves[0] ?? found.flatMap(({ body }) => body.cves)[0] ?? found[0]?.id ?? id;
}

export async function advisoryFacts(
  db: EntityManager,
  caller: Caller,
  id: string,
  found: Advisories,
): Promise<AdvisoryFacts> {
  const others = (ids: string[]): string[] => [...new Set(ids)].filter((one) => one !== id);
  const related = others(found.flatMap(({ body }) => body.related ?? []));
  const malware = found.some(isMalware);
  return {
    aliases: others(found.flatMap((one) => [one.id, ...one.body.aliases])),
    packages: packagesIn(found),
    related: relatedCves(related, await threatRatings(db, caller, related)),
    malware,
    advisory_severity: malware ? 'CRITICAL' : (found[0]?.body.severity ?? null),
  };
}

function packagesIn(found: Advisories): AdvisoryFacts['packages'] {
  const entries = found.flatMap(({ body }) => body.packages);
  const groups = [
    ...groupBy(entries, ({ ecosystem, name }) => packageKey(ecosystem, name)).values(),
  ];
  return groups.slice(0, MAX_PACKAGES).map((own) => {
    const [{ ecosystem, name }] = own;
    const fixes = new Set(own.flatMap(({ spans }) => spans.flatMap(({ before }) => before ?? [])));
    const fixed_versions = [...fixes].sort((a, b) => compareVersions(ecosystem, a, b) ?? 0);
    return { ecosystem: knownEcosystem(ecosystem) ?? ecosystem, name, fixed_versions };
  });
}

/** Most CVEs have no advisory, and then need no query. */
export async function factsOfCve(
  db: EntityManager,
  caller: Caller,
  id: string,
  claims: { source: string }[],
): Promise<AdvisoryFacts> {
  const hasAdvisory = claims.some(({ source }) => source === 'osv');
  return advisoryFacts(db, caller, id, hasAdvisory ? await advisoriesOn(db, caller, id) : []);
}
