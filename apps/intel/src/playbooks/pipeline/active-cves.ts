import type { EntityManager } from 'typeorm';
import type { ActiveCves, Caller } from '#contracts';
import { queryRows } from '#platform';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

type Active = ActiveCves['totals'] & { ids: string[] };

/** Counts the CVEs that are in KEV, or urgent and published since a day, and lists the first. */
export async function findActiveCves(
  db: EntityManager,
  caller: Caller,
  since: string,
  limit: number,
): Promise<Active> {
  const filter = new ThreatFilter(caller).where('score IS NOT NULL');
  const recent = filter.value(new Date(since));
  filter.where(`kev OR (level IN ('CRITICAL', 'HIGH') AND published >= ${recent})`);
  const sql = `
    SELECT count(*)::int AS active,
      count(*) FILTER (WHERE level = 'CRITICAL')::int AS critical,
      count(*) FILTER (WHERE level = 'HIGH')::int AS high,
      count(*) FILTER (WHERE kev)::int AS kev,
      count(*) FILTER (WHERE evidence -> 'exploitation' ->> 'since' >= ${filter.value(since)})::int AS "newlyExploited",
      coalesce((array_agg(id ORDER BY score DESC, id DESC))[1:${filter.value(limit)}], '{}') AS ids
    FROM intel.threats WHERE ${filter.sql}`;
  return (await queryRows<Active>(db, sql, filter.values.all))[0] as Active;
}
