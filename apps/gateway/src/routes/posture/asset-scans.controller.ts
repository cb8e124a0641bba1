import { Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  AssetScanList,
  AssetScanResult,
  getAssetScan,
  listAssetScans,
  PageQuery,
  scanAsset,
  visibilityOf,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { storedAsset } from './asset-snapshots.js';

const readScans = aiApi({ tier: 'PRO', scope: 'posture:read' });

@Controller()
export class AssetScansController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/assets/:id/scan', {
    summary: 'Scan an asset',
    access: aiApi({ tier: 'PRO', scope: 'posture:write' }),
    audit: audited('asset.scanned', { before: storedAsset }),
    reply: AssetScanResult,
    refuses: ['CONFLICT'],
  })
  scan(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') assetId: string,
  ): Promise<AssetScanResult> {
    const asset = { accountId: caller.accountId, assetId };
    const visibility = visibilityOf(caller);
    return this.bus.send(scanAsset, { ...asset, trigger: 'request', visibility });
  }

  @Route('GET /api/ai-security/assets/:id/scans', {
    summary: "List an asset's scans, newest first",
    access: readScans,
    reply: AssetScanList,
  })
  history(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
    @Query() query: PageQuery,
  ): Promise<AssetScanList> {
    return this.bus.send(listAssetScans, { accountId, assetId, query });
  }

  @Route('GET /api/ai-security/assets/:id/scans/:scanId', {
    summary: 'Read an earlier scan',
    access: readScans,
    reply: AssetScanResult,
  })
  get(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
    @Param('scanId') scanId: string,
  ): Promise<AssetScanResult> {
    return this.bus.send(getAssetScan, { accountId, assetId, scanId });
  }
}
