import { Controller } from '@nestjs/common';
import { EntityManager, MoreThan } from 'typeorm';
import { pageOf, positionIn, type RequestOf, surveyAssets, type SurveyedAsset } from '#contracts';
import { Handles } from '#platform';
import { assetSummary, SUMMARY_COLUMNS } from '../assets/asset-views.js';
import { withScans } from '../store/asset-batches.js';
import { Asset } from '../store/asset.entity.js';
import { lastScan, openFindings } from './estate-queries.js';

@Controller()
export class SurveyController {
  constructor(private readonly db: EntityManager) {}

  @Handles(surveyAssets)
  async survey(
    request: RequestOf<typeof surveyAssets>,
  ): Promise<{ assets: SurveyedAsset[]; nextCursor: string | null }> {
    const { query } = request;
    const after = positionIn(query.cursor);
    const found = await this.db.find(Asset, {
      select: SUMMARY_COLUMNS,
      where: after ? { position: MoreThan(after) } : {},
      order: { position: 'ASC' },
      take: query.limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, query.limit, (last) => last.position);
    const lastScans = new Map<string, SurveyedAsset['last_scan']>();
    for (const ids of await withScans(this.db, { ids: rows.map(({ id }) => id) })) {
      const open = await openFindings(this.db, ids);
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
