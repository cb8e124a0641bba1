import { Controller } from '@nestjs/common';
import { EntityManager, ILike } from 'typeorm';
import { type AssetList, listAssets, type RequestOf } from '#contracts';
import { Handles, newestFirst } from '#platform';
import { Asset } from '../store/asset.entity.js';
import { assetSummary, SUMMARY_COLUMNS } from './asset-views.js';

const literal = (text: string): string => text.replace(/[\\%_]/g, '\\$&');

@Controller()
export class AssetListController {
  constructor(private readonly db: EntityManager) {}

  @Handles(listAssets)
  async list({ accountId, query }: RequestOf<typeof listAssets>): Promise<AssetList> {
    const where = {
      accountId,
      ...(query.type && { type: query.type }),
      ...(query.risk && { riskLevel: query.risk }),
      ...(query.env && { env: ILike(literal(query.env)) }),
      ...(query.provider && { provider: ILike(literal(query.provider)) }),
      ...(query.q && { name: ILike(`%${literal(query.q)}%`) }),
    };
    const page = await newestFirst(this.db, Asset, 'position', where, query, SUMMARY_COLUMNS);
    return {
      assets: page.rows.map(assetSummary),
      total: await this.db.countBy(Asset, where),
      next_cursor: page.nextCursor,
    };
  }
}
