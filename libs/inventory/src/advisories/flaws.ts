// Several databases publish the same flaw. It is reported once, under its CVE if it has one.
import { packageKey } from '../model/ecosystems.js';
import { groupBy } from '../model/fields.js';
import type { AdvisoryRecord, AffectedPackage } from './advisory.js';

/** An advisory, with its entries for one package. */
interface PackageAdvisory extends AdvisoryRecord {
  entries: AffectedPackage[];
}

export interface Flaw {
  id: string;
  /** Those that rate it come first. */
  advisories: [PackageAdvisory, ...PackageAdvisory[]];
}

/** An advisory with several CVEs is several flaws, as each has a priority of its own. */
export function flawsOf(key: string, records: AdvisoryRecord[]): Flaw[] {
  const advisories = records
    .map(({ id, body }) => {
      const entries = body.packages.filter((one) => packageKey(one.ecosystem, one.name) === key);
      return { id, body, entries };
    })
    .sort((a, b) => Number(!a.body.severity) - Number(!b.body.severity) || (a.id < b.id ? -1 : 1));
  const flawIds = new Map<string, string[]>();
  const withCvesFirst = advisories.toSorted(
    (a, b) => Number(!a.body.cves[0]) - Number(!b.body.cves[0]),
  );
  const idsOf = new Map<PackageAdvisory, string[]>();
  for (const advisory of withCvesFirst) {
    const { id, body } = advisory;
    const names = [id, ...body.aliases];
    const ids = body.cves[0]
      ? body.cves
      : (names.map((name) => flawIds.get(name)).find(Boolean) ?? [id]);
    for (const name of names) if (!flawIds.has(name)) flawIds.set(name, ids);
    idsOf.set(advisory, ids);
  }
  const pairs = advisories.flatMap(
    (advisory) => idsOf.get(advisory)?.map((id) => ({ id, advisory })) ?? [],
  );
  return [...groupBy(pairs, ({ id }) => id)].map(([id, group]) => ({
    id,
    advisories: group.map(({ advisory }) => advisory) as Flaw['advisories'],
  }));
}
