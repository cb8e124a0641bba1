import type { EntityManager } from 'typeorm';
import { type Caller, chunksOf } from '#contracts';
import { mapInSlices, queryRows } from '#platform';
import type { Threat } from '../../store/entities/threat.entity.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import type { Match } from './package-matcher.js';

export type ThreatRating = Pick<Threat, 'id' | 'kev' | 'score' | 'evidence'>;

export async function threatRatings(
  db: EntityManager,
  caller: Caller,
  matches: Match[],
): Promise<Map<string, ThreatRating>> {
  const cveIds = new Set<string>();
  await mapInSlices(new Set(matches), ({ hits }) =>
    hits.forEach(({ cves }) => cves.forEach((id) => cveIds.add(id))),
  );
  const ratings = new Map<string, ThreatRating>();
  for (const some of chunksOf([...cveIds], 200)) {
    const filter = new ThreatFilter(caller);
    filter.where(`score IS NOT NULL AND id = ANY(${filter.value(some)})`);
    const sql = `SELECT id, kev, score, evidence FROM intel.threats WHERE ${filter.sql}`;
    for (const row of await queryRows<ThreatRating>(db, sql, filter.values.all))
      ratings.set(row.id, row);
  }
  return ratings;
}
