import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { type AiFeedQuery, type Caller, decodeCursor, singularAiType } from '#contracts';
import { queryRows } from '#platform';
import { Time } from '../../records/claim.js';
import type { AiThreat } from '../../store/entities/ai-threat.entity.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

interface Totals {
  total: number;
  changed: Date | null;
}

/** `found` has one row more than the limit if there is a next page. The totals cover all pages. */
export async function findAiThreats(
  db: EntityManager,
  caller: Caller,
  query: AiFeedQuery,
): Promise<Totals & { found: AiThreat[] }> {
  const filter = new ThreatFilter(caller);
  if (query.type) filter.where(`type = ${filter.value(singularAiType(query.type))}`);
  if (query.severity) filter.where(`severity = ${filter.value(query.severity)}`);
  const counting = `
    SELECT count(*)::integer AS total, max(changed_at) AS changed
    FROM intel.ai_threats WHERE ${filter.sql}`;
  const [totals] = (await queryRows<Totals>(db, counting, filter.values.all)) as [Totals];

  const [time, id] = decodeCursor(query.cursor, z.tuple([Time, z.string()])) ?? [];
  if (time) filter.where(`(published, reference) < (${filter.value(time)}, ${filter.value(id)})`);
  const listing = `
    SELECT * FROM intel.ai_threats WHERE ${filter.sql}
    ORDER BY published DESC, reference DESC LIMIT ${filter.value(query.limit + 1)}`;
  return { ...totals, found: await queryRows<AiThreat>(db, listing, filter.values.all) };
}
