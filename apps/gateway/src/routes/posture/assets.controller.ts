import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  AffectedAssets,
  AssetDetail,
  AssetList,
  AssetsQuery,
  deleteAsset,
  DeletedAsset,
  editAsset,
  EditAssetInput,
  findAffectedAssets,
  getAsset,
  listAssets,
  PageQuery,
  registerAsset,
  RegisterAssetInput,
  SavedAsset,
  VerificationResult,
  verifyAsset,
  VerifyAssetInput,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { readPosture, writePosture } from './access.js';
import { ASSET_SECRETS, assetOf, proofOf, storedAsset } from './asset-snapshots.js';

/** An SBOM with licences and hashes takes about a kilobyte a component. */
const ASSET_BODY_LIMIT = 5 * 1024 * 1024;

@Controller()
export class AssetsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/assets/register', {
    summary: 'Register an asset',
    access: writePosture,
    audit: audited('asset.registered', { after: assetOf, secrets: ASSET_SECRETS }),
    reply: SavedAsset,
    refuses: ['CONFLICT', 'PAYLOAD_TOO_LARGE'],
    bodyLimit: ASSET_BODY_LIMIT,
  })
  register(
    @CurrentCaller() { accountId }: AccountCaller,
    @Body() input: RegisterAssetInput,
  ): Promise<SavedAsset> {
    return this.bus.send(registerAsset, { accountId, input });
  }

  @Route('GET /api/ai-security/assets', {
    summary: 'List assets, newest first',
    access: readPosture,
    reply: AssetList,
  })
  list(
    @CurrentCaller() { accountId }: AccountCaller,
    @Query() query: AssetsQuery,
  ): Promise<AssetList> {
    return this.bus.send(listAssets, { accountId, query });
  }

  @Route('GET /api/ai-security/assets/affected-by/:id', {
    summary: 'List the assets that a CVE or advisory affects',
    access: readPosture,
    reply: AffectedAssets,
  })
  affected(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Query() query: PageQuery,
  ): Promise<AffectedAssets> {
    return this.bus.send(findAffectedAssets, { caller, id, query });
  }

  @Route('GET /api/ai-security/assets/:id', {
    summary: 'Read an asset, without its credentials and prompt',
    access: readPosture,
    reply: AssetDetail,
  })
  get(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
  ): Promise<AssetDetail> {
    return this.bus.send(getAsset, { accountId, assetId });
  }

  @Route('PATCH /api/ai-security/assets/:id', {
    summary: 'Edit an asset',
    access: writePosture,
    audit: audited('asset.updated', {
      before: storedAsset,
      after: assetOf,
      secrets: ASSET_SECRETS,
    }),
    reply: SavedAsset,
    refuses: ['CONFLICT', 'PAYLOAD_TOO_LARGE'],
    bodyLimit: ASSET_BODY_LIMIT,
  })
  edit(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
    @Body() input: EditAssetInput,
  ): Promise<SavedAsset> {
    return this.bus.send(editAsset, { accountId, assetId, input });
  }

  @Route('DELETE /api/ai-security/assets/:id', {
    summary: 'Delete an asset with its scans',
    access: writePosture,
    audit: audited('asset.deleted', { before: storedAsset }),
    reply: DeletedAsset,
  })
  delete(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
  ): Promise<DeletedAsset> {
    return this.bus.send(deleteAsset, { accountId, assetId });
  }

  @Route('POST /api/ai-security/assets/:id/verify', {
    summary: "Look for the token that proves control of an asset's host",
    access: writePosture,
    audit: audited('asset.checked', { before: storedAsset, after: proofOf }),
    reply: VerificationResult,
    refuses: ['CONFLICT'],
  })
  verify(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
    @Body() input: VerifyAssetInput,
  ): Promise<VerificationResult> {
    return this.bus.send(verifyAsset, { accountId, assetId, input });
  }
}
