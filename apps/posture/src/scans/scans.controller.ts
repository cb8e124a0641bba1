import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AssetRef,
  type AssetScanList,
  type AssetScanResult,
  getAssetScan,
  listAssetScans,
  notFound,
  type RequestOf,
  scanAsset,
} from '#contracts';
import { Handles, newestFirst } from '#platform';
import { Asset } from '../store/asset.entity.js';
import { AssetScan } from '../store/scan.entity.js';
import { Scanner, type ScanRequest } from './scanner.js';

@Controller()
export class ScansController {
  constructor(
    private readonly db: EntityManager,
    private readonly scanner: Scanner,
  ) {}

  @Handles(scanAsset)
  scan(request: ScanRequest): Promise<AssetScanResult> {
    return this.scanner.scan(request);
  }

  @Handles(listAssetScans)
  async list(request: RequestOf<typeof listAssetScans>): Promise<AssetScanList> {
    const { accountId, assetId, query } = request;
    if (!(await this.db.existsBy(Asset, { id: assetId, accountId }))) throw notFound('asset');
    const where = { accountId, assetId };
    const select = { id: true, position: true, summary: true };
    const page = await newestFirst(this.db, AssetScan, 'position', where, query, select);
    return {
      scans: page.rows.map(({ summary }) => summary),
      total: await this.db.countBy(AssetScan, where),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getAssetScan)
  async get(request: AssetRef & { scanId: string }): Promise<AssetScanResult> {
    const { accountId, assetId, scanId: id } = request;
    const scan = await this.db.findOneBy(AssetScan, { id, accountId, assetId });
    if (!scan) throw notFound('scan');
    return { ...scan.summary, ...scan.details };
  }
}
