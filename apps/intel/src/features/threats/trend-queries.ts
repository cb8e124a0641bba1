import type { EntityManager } from 'typeorm';
import type { Caller, TrendQuery } from '#contracts';
import { queryRows } from '#platform';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

export type Step = TrendQuery['by'];

export interface Count {
  start: string;
  level: string;
  total: number;
}

export function countPublished(
  db: EntityManager,
  caller: Caller,
  step: Step,
  since: string,
): Promise<Count[]> {
  const filter = new ThreatFilter(caller);
  filter.where(`published >= ${filter.value(since)}`);
  return countByPeriod(db, filter, step, `published AT TIME ZONE 'UTC'`);
}

export function countAddedToKev(db: EntityManager, caller: Caller, step: Step): Promise<Count[]> {
  const filter = new ThreatFilter(caller).where('kev');
  return countByPeriod(db, filter, step, `evidence -> 'exploitation' ->> 'since'`);
}

function countByPeriod(
  db: EntityManager,
  filter: ThreatFilter,
  step: Step,
  time: string,
): Promise<Count[]> {
  const start = `date_trunc(${filter.value(step)}, (${time})::timestamp)`;
  const sql = `
    SELECT to_char(${start}, 'YYYY-MM-DD') AS start, level, count(*)::int AS total
    FROM intel.threats WHERE level IS NOT NULL AND ${filter.sql} GROUP BY 1, 2`;
  return queryRows(db, sql, filter.values.all);
}
