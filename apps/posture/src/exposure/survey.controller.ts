import { Controller } from '@nestjs/common';
import { DataSource, type EntityManager, MoreThan } from 'typeorm';
import {
  type AssetFinding,
  pageOf,
  type PageQuery,
  positionIn,
  surveyAssets,
  type SurveyedAsset,
} from '#contracts';
import { Handles, queryRows, SqlFilter } from '#platform';
import type { Level } from '#scoring';
import { assetSummary, SUMMARY_COLUMNS } from '../assets/asset-views.js';
import { countBySeverity } from '../model/check-results.js';
import { withScans } from '../store/asset-batches.js';
import { Asset } from '../store/asset.entity.js';
import { CURRENT_FINDINGS, inState, URGENCY } from '../store/current-findings.js';

@Controller()
export class SurveyController {
  constructor(private readonly dataSource: DataSource) {}

  @Handles(surveyAssets)
  async survey(request: {
    accountId: string | null;
    query: PageQuery;
  }): Promise<{ assets: SurveyedAsset[]; nextCursor: string | null }> {
    const { accountId, query } = request;
    const db = this.dataSource.manager;
    const after = positionIn(query.cursor);
    const found = await db.find(Asset, {
      select: SUMMARY_COLUMNS,
      where: {
        ...(accountId !== null && { accountId }),
        ...(after && { position: MoreThan(after) }),
      },
      order: { position: 'ASC' },
      take: query.limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, query.limit, (last) => last.position);
    const lastScans = new Map<string, SurveyedAsset['last_scan']>();
    for (const ids of await withScans(db, { ids: rows.map(({ id }) => id) })) {
      const open = await openFindings(db, ids);
      for (const id of ids) lastScans.set(id, lastScan(open.filter((one) => one.id === id)));
    }
    const assets = rows.map((asset) => ({
      ...assetSummary(asset),
      account_id: asset.accountId,
      last_scan: lastScans.get(asset.id) ?? null,
    }));
    return { assets, nextCursor };
  }
}

const FINDINGS_SHOWN = 20;

interface OpenFinding {
  /** The asset's. */
  id: string;
  severity: Level;
  /** Only for the most urgent of each asset. The rest are just counted. */
  finding: AssetFinding | null;
}

function openFindings(db: EntityManager, ids: string[]): Promise<OpenFinding[]> {
  const filter = new SqlFilter();
  filter.where(`asset.id = ANY(${filter.value(ids)})`);
  filter.where(inState(filter, 'open'));
  return queryRows(
    db,
    `SELECT asset.id, finding->>'severity' AS severity,
       CASE WHEN row_number() OVER by_urgency <= ${FINDINGS_SHOWN} THEN finding END AS finding
     FROM ${CURRENT_FINDINGS} WHERE ${filter.sql}
     WINDOW by_urgency AS (PARTITION BY asset.id ORDER BY ${URGENCY}, place)
     ORDER BY row_number() OVER by_urgency`,
    filter.values.all,
  );
}

function lastScan(open: OpenFinding[]): SurveyedAsset['last_scan'] {
  const findings = open.flatMap(({ finding }) => finding ?? []);
  return { findings, finding_counts: countBySeverity(open) };
}
