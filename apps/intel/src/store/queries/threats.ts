import type { EntityManager } from 'typeorm';
import type { Caller } from '#contracts';
import { queryRows } from '#platform';
import { ThreatFilter } from './threat-filter.js';

/** Those of the CVEs that we hold and that the caller may see. */
export async function visibleCves(
  db: EntityManager,
  caller: Caller,
  ids: string[],
): Promise<string[]> {
  if (ids.length === 0) return [];
  const filter = new ThreatFilter(caller);
  filter.where(`id = ANY(${filter.value(ids)})`);
  const sql = `SELECT id FROM intel.threats WHERE ${filter.sql}`;
  return (await queryRows<{ id: string }>(db, sql, filter.values.all)).map(({ id }) => id);
}

/** Those of the CVEs that the caller may not see yet. */
export async function embargoedCves(
  db: EntityManager,
  caller: Caller,
  ids: string[],
): Promise<string[]> {
  if (ids.length === 0 || !new ThreatFilter(caller).isDelayed) return [];
  const sql = 'SELECT id FROM intel.threats WHERE id = ANY($1) AND visible_at > $2';
  return (await queryRows<{ id: string }>(db, sql, [ids, new Date()])).map(({ id }) => id);
}
