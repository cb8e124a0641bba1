import type { EntityManager } from 'typeorm';
import type { Caller, Component, WatchedThreat } from '#contracts';
import type { Hit } from '#inventory';
import { mapInSlices } from '#platform';
import { CVE_ID } from '../../records/claim.js';
import { matchAdvisories } from '../advisories/match.js';
import { advisoryView, threatRatings } from '../advisories/ratings.js';

/**
 * The flaws of watched packages that the stored threats do not tell: those with no CVE, and malware,
 * which outranks its CVE's priority. As with CVEs, one that cannot be ruled out counts.
 */
export async function watchedAdvisories(
  db: EntityManager,
  caller: Caller,
  packages: Component[],
  today: string,
): Promise<WatchedThreat[]> {
  const found = new Map<string, { hit: Hit; product: string }>();
  await mapInSlices(
    (await matchAdvisories(db, packages)).entries(),
    ([at, { hits, undecided }]) => {
      for (const hit of [...hits, ...undecided]) {
        if (hit.malware || !CVE_ID.test(hit.id))
          found.set(hit.id, { hit, product: packages[at]?.name ?? '' });
      }
    },
  );
  const ratings = await threatRatings(db, caller, [...found.keys()]);
  return mapInSlices(found.values(), ({ hit, product }) => {
    const view = advisoryView(hit, ratings, today);
    const { id, aliases, title, severity, malware, exploited } = view;
    return {
      id,
      aliases,
      title,
      severity,
      malware,
      exploited,
      score: view.priority_score,
      level: view.threat_level,
      kev: view.cisa_kev,
      dueDate: view.kev_due_date,
      vendor: null,
      product,
    };
  });
}
