import type { EntityManager } from 'typeorm';
import type { Caller, LiveQuery } from '#contracts';
import { queryPrepared } from '#platform';
import { productKey, productQuery, vendorQuery } from '../../records/words.js';
import { CLAIMS_COLUMN, type WithClaims } from '../../store/queries/claims.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { LINKED_COLUMN } from '../links/links.service.js';
import { ITEM_COLUMNS, type ItemRow } from './threat-views.js';
import { onlyInState, triageColumn } from './triage-filter.js';

type DetailRow = ItemRow & WithClaims & { linked: boolean };

export async function findThreatDetail(
  db: EntityManager,
  caller: Caller,
  id: string,
): Promise<DetailRow | undefined> {
  const filter = new ThreatFilter(caller);
  filter.where(`id = ${filter.value(id)}`);
  const sql = `
    SELECT ${ITEM_COLUMNS}, ${triageColumn(filter)}, ${CLAIMS_COLUMN}, ${LINKED_COLUMN}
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
