import { Controller } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  type AccountCaller,
  type AssetFinding,
  changeTriage,
  closedInAssets,
  type CurrentFinding,
  decodeCursor,
  type FindingList,
  type FindingsQuery,
  type FindingTriage,
  listFindings,
  notFound,
  ownerNamed,
  pageOf,
  type TriagedFinding,
  triageFinding,
  type TriageRecord,
  triageView,
} from '#contracts';
import { Handles, inSlices, queryRows, SqlFilter } from '#platform';
import { AssetRescorer } from '../checks/rescore.js';
import { withScans } from '../store/asset-batches.js';
import { Asset } from '../store/asset.entity.js';
import { CURRENT_FINDINGS, inState, URGENCY } from '../store/current-findings.js';
import { StoredTriage } from '../store/finding-triage.entity.js';

interface Row {
  finding: AssetFinding;
  asset_id: string;
  asset_name: string;
  record: TriageRecord | null;
  position: number[];
}

const ORDER = `${URGENCY}, asset.position, place`;
const Position = z.array(z.int()).length(3);

@Controller()
export class FindingsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly rescorer: AssetRescorer,
  ) {}

  @Handles(listFindings)
  async list(request: { caller: AccountCaller; query: FindingsQuery }): Promise<FindingList> {
    const { caller, query } = request;
    const db = this.dataSource.manager;
    const after = decodeCursor(query.cursor, Position);
    const batches = query.asset_id ? [[query.asset_id]] : await withScans(db, caller);
    let [total, found]: [number, Row[]] = [0, []];
    for await (const ids of inSlices(batches)) {
      const filter = filterFor(caller, query, ids);
      const counting = `SELECT count(*)::int AS total FROM ${CURRENT_FINDINGS} WHERE ${filter.sql}`;
      total += (await queryRows<{ total: number }>(db, counting, filter.values.all))[0]?.total ?? 0;
      if (after) filter.where(`(${ORDER}) > (${after.join()})`);
      found = [...found, ...(await select(db, filter, query.limit + 1))]
        .sort(byPosition)
        .slice(0, query.limit + 1);
    }
    const page = pageOf(found, query.limit, (last) => last.position);
    return {
      findings: page.rows.map(findingView),
      total,
      next_cursor: page.nextCursor,
    };
  }

  @Handles(triageFinding)
  triage({ caller, assetId, findingId, change }: FindingTriage): Promise<TriagedFinding> {
    return this.rescorer.change(
      { accountId: caller.accountId, assetId },
      async (db, _, rescore) => {
        const filter = new SqlFilter();
        filter.where(`asset.id = ${filter.value(assetId)}`);
        filter.where(`finding->>'id' = ${filter.value(findingId)}`);
        const [row] = await select(db, filter, 1);
        if (!row) throw notFound("finding in this asset's last scan");

        const columns = changeTriage(row.record ?? undefined, change, caller.userId);
        await db.upsert(StoredTriage, { assetId, findingId, ...columns }, ['assetId', 'findingId']);
        const rating = await rescore();
        await db.update(Asset, assetId, rating);
        return {
          ...findingView({ ...row, record: columns.record }),
          security_score: rating.score,
          risk_level: rating.riskLevel,
        };
      },
    );
  }

  @Handles(closedInAssets)
  async closedCves({ accountId }: { accountId: string }): Promise<string[] | null> {
    const db = this.dataSource.manager;
    const anyTriage = `
      SELECT 1 FROM posture.finding_triage JOIN posture.assets ON id = asset_id
      WHERE account_id = $1 LIMIT 1`;
    if ((await queryRows(db, anyTriage, [accountId])).length === 0) return null;

    const isClosed = new Map<string, boolean>();
    for await (const ids of inSlices(await withScans(db, { accountId }))) {
      const filter = new SqlFilter();
      filter.where(`asset.id = ANY(${filter.value(ids)}) AND finding ? 'vulnerability'`);
      const sql = `
        SELECT finding->'vulnerability'->>'id' AS id, bool_and(${inState(filter, 'closed')}) AS closed
        FROM ${CURRENT_FINDINGS} WHERE ${filter.sql} GROUP BY 1`;
      const rows = await queryRows<{ id: string; closed: boolean }>(db, sql, filter.values.all);
      for (const { id, closed } of rows) isClosed.set(id, closed && (isClosed.get(id) ?? true));
    }
    return [...isClosed.keys()].filter((id) => isClosed.get(id));
  }
}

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

function findingView({ finding, asset_id, asset_name, record }: Row): CurrentFinding {
  return { ...finding, asset_id, asset_name, triage: record && triageView(record) };
}
