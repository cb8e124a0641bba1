import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  type AccountCaller,
  type AssetFinding,
  decodeCursor,
  type FindingsQuery,
  ownerNamed,
  type TriageRecord,
} from '#contracts';
import { inSlices, queryRows, SqlFilter } from '#platform';
import { withScans } from '../store/asset-batches.js';
import { CURRENT_FINDINGS, inState, URGENCY } from '../store/current-findings.js';

export interface Row {
  finding: AssetFinding;
  asset_id: string;
  asset_name: string;
  record: TriageRecord | null;
  position: number[];
}

const ORDER = `${URGENCY}, asset.position, place`;
const Position = z.array(z.int()).length(3);

function byPosition(a: Row, b: Row): number {
  return a.position.map((part, at) => part - (b.position[at] ?? 0)).find(Boolean) ?? 0;
}

function filterFor(caller: AccountCaller, query: FindingsQuery, assetIds: string[]): SqlFilter {
  const { triage, owner, severity } = query;
  const filter = new SqlFilter();
  filter.where(`asset.account_id = ${filter.value(caller.accountId)}`);
  filter.where(inState(filter, triage));
  if (owner) filter.where(`triage.record->'owner' @> ${filter.value(ownerNamed(owner, caller))}`);
  filter.where(`asset.id = ANY(${filter.value(assetIds)})`);
  if (severity) filter.where(`finding->>'severity' = ${filter.value(severity)}`);
  return filter;
}

function select(db: EntityManager, filter: SqlFilter, limit: number): Promise<Row[]> {
  return queryRows(
    db,
    `SELECT finding, asset.id AS asset_id, asset.name AS asset_name, triage.record,
            json_build_array(${ORDER}) AS position
     FROM ${CURRENT_FINDINGS} WHERE ${filter.sql}
     ORDER BY ${ORDER} LIMIT ${filter.value(limit)}`,
    filter.values.all,
  );
}

/** `found` has one row more than the limit if there is a next page. */
export async function findFindings(
  db: EntityManager,
  caller: AccountCaller,
  query: FindingsQuery,
): Promise<{ total: number; found: Row[] }> {
  const after = decodeCursor(query.cursor, Position);
  const batches = query.asset_id ? [[query.asset_id]] : await withScans(db, caller);
  let [total, found]: [number, Row[]] = [0, []];
  for await (const ids of inSlices(batches)) {
    const filter = filterFor(caller, query, ids);
    const counting = `SELECT count(*)::int AS total FROM ${CURRENT_FINDINGS} WHERE ${filter.sql}`;
    total += (await queryRows<{ total: number }>(db, counting, filter.values.all))[0]?.total ?? 0;
    if (after) filter.where(`(${ORDER}) > (${after.join()})`);
    const more = await select(db, filter, query.limit + 1);
    found = [...found, ...more].sort(byPosition).slice(0, query.limit + 1);
  }
  return { total, found };
}

export async function findFinding(
  db: EntityManager,
  assetId: string,
  findingId: string,
): Promise<Row | undefined> {
  const filter = new SqlFilter();
  filter.where(
    `asset.id = ${filter.value(assetId)} AND finding->>'id' = ${filter.value(findingId)}`,
  );
  return (await select(db, filter, 1))[0];
}
