import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  assertTriageUnchanged,
  type CurrentFinding,
  decideTriage,
  type FindingList,
  type FindingTriage,
  getFinding,
  listFindings,
  notFound,
  pageOf,
  type RequestOf,
  type TriagedFinding,
  triageFinding,
  triageView,
} from '#contracts';
import { Handles, oneAtATime } from '#platform';
import { AssetRescorer } from '../checks/rescore.js';
import { Asset } from '../store/asset.entity.js';
import { recountFindings } from '../store/current-findings.js';
import { StoredTriage } from '../store/finding-triage.entity.js';
import { findFinding, findFindings, type Row } from './finding-queries.js';

@Controller()
export class FindingsController {
  constructor(
    private readonly db: EntityManager,
    private readonly rescorer: AssetRescorer,
  ) {}

  @Handles(listFindings)
  async list(request: RequestOf<typeof listFindings>): Promise<FindingList> {
    const { caller, query } = request;
    const { total, found } = await oneAtATime('findings', () =>
      findFindings(this.db, caller, query),
    );
    const page = pageOf(found, query.limit, (last) => last.position);
    return {
      findings: page.rows.map(findingView),
      total,
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getFinding)
  async get({ caller, assetId, findingId }: RequestOf<typeof getFinding>): Promise<CurrentFinding> {
    const isOwn = await this.db.existsBy(Asset, { id: assetId, accountId: caller.accountId });
    const row = isOwn && (await findFinding(this.db, assetId, findingId));
    if (!row) throw notFound("finding in this asset's last scan");
    return findingView(row);
  }

  @Handles(triageFinding)
  triage({ caller, assetId, findingId, change }: FindingTriage): Promise<TriagedFinding> {
    return this.rescorer.change(
      { accountId: caller.accountId, assetId },
      async (db, _, rescore) => {
        const row = await findFinding(db, assetId, findingId);
        if (!row) throw notFound("finding in this asset's last scan");

        const record = await storeTriage(db, { caller, assetId, findingId, change }, row.record);
        const rating = await rescore();
        await db.update(Asset, assetId, rating);
        await recountFindings(db, assetId);
        return {
          ...findingView({ ...row, record }),
          security_score: rating.score,
          risk_level: rating.riskLevel,
        };
      },
    );
  }
}

async function storeTriage(
  db: EntityManager,
  { caller, change, ...key }: FindingTriage,
  before: Row['record'],
): Promise<Row['record']> {
  if (change.clear) {
    assertTriageUnchanged(before ?? undefined, change);
    await db.delete(StoredTriage, key);
    return null;
  }
  const columns = decideTriage(before ?? undefined, change, caller);
  await db.upsert(StoredTriage, { ...key, ...columns }, ['assetId', 'findingId']);
  return columns.record;
}

function findingView({ finding, asset_id, asset_name, record }: Row): CurrentFinding {
  return { ...finding, asset_id, asset_name, triage: record && triageView(record) };
}
