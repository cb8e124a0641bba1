import type { EntityManager } from 'typeorm';
import { type Caller, type LiveQuery, type TriageRecord, type WatchedThreat } from '#contracts';
import { queryPrepared, queryRows } from '#platform';
import { productKey, productQuery, vendorQuery } from '../../records/words.js';
import { CLAIMS_COLUMN, type WithClaims } from '../../store/queries/claims.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { cvssLevel, RATING_COLUMNS } from '../advisories/ratings.js';
import { ITEM_COLUMNS, type ItemRow } from './threat-views.js';
import { onlyInState, triageColumn } from './triage-filter.js';

type DetailRow = ItemRow & WithClaims;

export async function findThreatDetail(
  db: EntityManager,
  caller: Caller,
  id: string,
): Promise<DetailRow | undefined> {
  const filter = new ThreatFilter(caller);
  filter.where(`id = ${filter.value(id)}`);
  const sql = `
    SELECT ${ITEM_COLUMNS}, ${triageColumn(filter)}, ${CLAIMS_COLUMN}
    FROM intel.threats WHERE ${filter.sql}`;
  return (await queryPrepared<DetailRow>(db, sql, filter.values.all))[0];
}

export function liveFilter(
  caller: Caller,
  query: LiveQuery,
  vendorKeys: string[] | null,
): ThreatFilter {
  const filter = new ThreatFilter(caller).withLevels(query.threat_level ?? query.tier);
  const { kev, product, updated_since, changed_since } = query;
  if (kev !== undefined) filter.wherePlain(kev ? 'kev' : 'NOT kev');

  if (product)
    filter.where(`search @@ ${filter.value(productQuery([productKey(product)]))}::tsquery`);
  if (updated_since) filter.where(`updated_at >= ${filter.value(updated_since)}`);
  if (changed_since) {
    // To a caller with delayed data, a record is new when its delay ends.
    const changedAt = filter.isDelayed ? 'greatest(changed_at, visible_at)' : 'changed_at';
    filter.where(`${changedAt} >= ${filter.value(changed_since)}`);
  }
  onlyInState(filter, query.triage ?? 'open');
  if (vendorKeys) filter.where(`search @@ ${filter.value(vendorQuery(vendorKeys))}::tsquery`);
  return filter;
}

export async function findWatchedThreats(
  db: EntityManager,
  filter: ThreatFilter,
): Promise<WatchedThreat[]> {
  const sql = `
    SELECT ${RATING_COLUMNS}, vendor, product FROM intel.threats
    WHERE ${filter.sql} ORDER BY score DESC, id DESC`;
  const rows = await queryRows<WatchedThreat & Pick<ItemRow, 'evidence'>>(
    db,
    sql,
    filter.values.all,
  );
  return rows.map(({ evidence, ...row }) => ({
    ...row,
    severity: cvssLevel(evidence),
    exploited: evidence.exploitation !== undefined,
  }));
}

/** The account's triage of these threats, and of all that have an advisory. */
export async function findTriageRecords(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<Record<string, TriageRecord>> {
  const sql = `
    SELECT threat_id AS id, record FROM intel.threat_triage WHERE account_id = $1 AND (threat_id = ANY($2)
      OR (SELECT true FROM intel.claims WHERE cve_id = threat_id AND source = 'osv'))`;
  const rows = await queryRows<{ id: string; record: TriageRecord }>(db, sql, [accountId, ids]);
  return Object.fromEntries(rows.map(({ id, record }) => [id, record]));
}
