import type { EntityManager } from 'typeorm';
import {
  type DetectionRule,
  type HuntPack,
  pageOf,
  type PageQuery,
  positionIn,
  type Caller,
  getDetections,
  visibilityOf,
} from '#contracts';
import type { Bus } from '#platform';
import { byCve } from '../phases/phase.js';
import { Results } from '../store/results.js';
import type { ReportData } from './report-data.js';

export async function huntPack(
  db: EntityManager,
  bus: Bus,
  view: ReportData,
  { caller, query: { limit, cursor } }: { caller: Caller; query: PageQuery },
): Promise<HuntPack> {
  const { cves, techniques } = view.intelligence;
  const start = Number(positionIn(cursor));
  const page = pageOf(cves.slice(start, start + limit + 1), limit, () => String(start + limit));
  const keyOf = ({ id }: { id: string }): string => `${visibilityOf(caller)} ${id}`;
  const stored = await new Results(db, view.header.job_id ?? '').all('hunt', page.rows.map(keyOf));

  // A run has the rules of the world's most urgent CVEs. Those of an account's own are made now.
  const fresh = await byCve(
    page.rows.filter((cve) => !stored.has(keyOf(cve))),
    (ids) => bus.send(getDetections, { caller, ids }),
  );
  const hunts = page.rows.map((cve) => {
    const { rules = [], missing = [] } = stored.get(keyOf(cve)) ?? fresh[cve.id] ?? {};
    const inFormat = (wanted: string): DetectionRule[] =>
      rules.filter(({ format }) => format === wanted);
    return {
      ...view.reported(cve),
      techniques: techniques[cve.id] ?? [],
      sigma_rules: inFormat('sigma'),
      kql_queries: inFormat('kql'),
      spl_queries: inFormat('spl'),
      yara_rules: inFormat('yara'),
      missing,
    };
  });
  return { ...view.header, total: cves.length, hunts, next_cursor: page.nextCursor };
}
