import { isDeepStrictEqual } from 'node:util';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  assetDeleted,
  type AssetDetail,
  type AssetRef,
  deleteAsset,
  type DeletedAsset,
  editAsset,
  getAsset,
  notFound,
  registerAsset,
  type RequestOf,
  type SavedAsset,
} from '#contracts';
import { Handles, Jobs, newId } from '#platform';
import { AgentAnalyser } from '../checks/agent-analyser.js';
import { appraise, NOTHING_OBSERVED, runChecks, scoreColumns } from '../checks/assess.js';
import { type AssetChange, AssetRescorer } from '../checks/rescore.js';
import {
  bearsOnScore,
  changeDescription,
  ignoredControls,
  newDescription,
  privateParts,
  publicParts,
} from '../description/description.js';
import { Vault } from '../description/vault.js';
import { Proofs } from '../permission/proofs.js';
import { PostureSettings } from '../settings/posture-settings.js';
import { Asset } from '../store/asset.entity.js';
import { findAsset } from '../store/find-asset.js';
import { insertWithinLimit } from '../store/insert-within-limit.js';
import { assetDetail } from './asset-views.js';

const ENDPOINT_CHANGED =
  'The endpoint changed, so the proof of control, the earlier credentials and what was observed ' +
  'at the earlier endpoint were cleared.';

@Controller()
export class AssetsController {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly proofs: Proofs,
    private readonly settings: PostureSettings,
    private readonly jobs: Jobs,
    private readonly analyser: AgentAnalyser,
    private readonly rescorer: AssetRescorer,
  ) {}

  @Handles(registerAsset)
  async register(request: RequestOf<typeof registerAsset>): Promise<SavedAsset> {
    const { accountId, input } = request;
    const description = newDescription(input);
    const agent = await this.analyser.analyse(description);
    const results = runChecks(description, agent, NOTHING_OBSERVED);
    const [id, now] = [newId('ast'), new Date()];
    const asset = this.db.create(Asset, {
      id,
      accountId,
      ...publicParts(description),
      ...this.vault.store(id, privateParts(description)),
      ...scoreColumns(appraise(description, results, { scanned: false }).score),
      revision: 1,
      endpointSetAt: now,
      createdAt: now,
      updatedAt: now,
    });
    const most = this.settings.values.BARTIZAN_MAX_ASSETS;
    await insertWithinLimit(this.db, Asset, asset, { most, of: 'assets' });
    return { ...this.view(asset), warnings: ignoredControls(input) };
  }

  @Handles(getAsset)
  async get(ref: AssetRef): Promise<AssetDetail> {
    return this.view(await findAsset(this.db, ref));
  }

  @Handles(editAsset)
  edit(request: RequestOf<typeof editAsset>): Promise<SavedAsset> {
    const edit: AssetChange<SavedAsset> = async (db, asset, rescore) => {
      const before = this.vault.describe(asset);
      const after = changeDescription(before, request.input);
      const moved = after.endpoint !== before.endpoint;

      Object.assign(asset, publicParts(after), this.vault.store(asset.id, privateParts(after)));
      asset.updatedAt = new Date();
      if (moved) forgetEndpoint(asset);
      if (!isDeepStrictEqual(before.components, after.components)) asset.lastMatches = null;
      if (bearsOnScore(before, after)) {
        asset.revision += 1;
        Object.assign(asset, await rescore());
      }
      await db.save(asset);

      const warnings = [...(moved ? [ENDPOINT_CHANGED] : []), ...ignoredControls(request.input)];
      return { ...this.view(asset), warnings };
    };
    return this.rescorer.change(request, edit, request.input);
  }

  @Handles(deleteAsset)
  async delete({ accountId, assetId }: AssetRef): Promise<DeletedAsset> {
    await this.db.transaction(async (db) => {
      const { affected } = await db.delete(Asset, { id: assetId, accountId });
      if (!affected) throw notFound('asset');
      await this.jobs.publish(db, assetDeleted, { accountId, assetId });
    });
    return { success: true, asset_id: assetId };
  }

  private view(asset: Asset): AssetDetail {
    return assetDetail(asset, this.proofs.view(asset));
  }
}

function forgetEndpoint(asset: Asset): void {
  asset.endpointSetAt = asset.updatedAt;
  asset.proof = null;
  asset.lastProbe = null;
}
