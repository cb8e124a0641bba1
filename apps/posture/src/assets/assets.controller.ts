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
import { withoutIntel } from '../checks/components.js';
import { type AssetChange, AssetRescorer } from '../checks/rescore.js';
import { ComponentReader } from '../components/component-reader.js';
import { alertOnChange } from '../definitions/changes.js';
import {
  bearsOnScore,
  changeAgent,
  changeDescription,
  ignoredControls,
  newDescription,
  privateParts,
  publicParts,
} from '../description/description.js';
import { Vault } from '../description/vault.js';
import { markStale } from '../matching/match-states.js';
import { Rematcher } from '../matching/rematcher.js';
import { changingExposure, replaceExposure } from '../matching/write-exposure.js';
import { Proofs } from '../permission/proofs.js';
import { PostureSettings } from '../settings/posture-settings.js';
import { Asset } from '../store/asset.entity.js';
import { findAsset } from '../store/find-asset.js';
import { insertWithinLimit } from '../store/insert-within-limit.js';
import { hasFixed } from '../store/triage-decisions.js';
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
    private readonly reader: ComponentReader,
    private readonly rematcher: Rematcher,
  ) {}

  @Handles(registerAsset)
  async register(request: RequestOf<typeof registerAsset>): Promise<SavedAsset> {
    const { accountId, input } = request;
    const components = await this.reader.read(input.components);
    const description = newDescription(input, components);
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
    const [ref, hasComponents] = [{ accountId, assetId: id }, description.components.length > 0];
    await this.db.transaction(async (db) => {
      await insertWithinLimit(db, Asset, asset, { most, of: 'assets' });
      if (hasComponents) await markStale(db, ref);
    });
    const saved = hasComponents ? await this.matched(ref) : asset;
    return {
      ...this.view(saved),
      warnings: [...ignoredControls(input), ...(components?.warnings ?? [])],
    };
  }

  @Handles(getAsset)
  async get(ref: AssetRef): Promise<AssetDetail> {
    return this.view(await findAsset(this.db, ref));
  }

  @Handles(editAsset)
  async edit({ input, ...ref }: RequestOf<typeof editAsset>): Promise<SavedAsset> {
    const components = await this.reader.read(input.components);
    const edit: AssetChange<{ asset: Asset; moved: boolean; isStale: boolean }> = async (
      db,
      asset,
      rescore,
    ) => {
      const before = this.vault.describe(asset);
      const after = changeDescription(before, input, components);
      const moved = after.endpoint !== before.endpoint;

      Object.assign(asset, publicParts(after), this.vault.store(asset.id, privateParts(after)));
      asset.updatedAt = new Date();
      if (moved) forgetEndpoint(asset);
      const isStale = !isDeepStrictEqual(before.components, after.components);
      if (isStale) {
        asset.lastMatches &&= withoutIntel(asset.lastMatches, after.components);
        await markStale(db, ref);
      }
      if (bearsOnScore(before, after)) {
        asset.revision += 1;
        Object.assign(asset, await rescore());
      }
      await db.save(asset);
      await alertOnChange(this.jobs, db, asset, [before, after]);

      return { asset, moved: moved && before.endpoint !== '', isStale };
    };
    const { asset, moved, isStale } = await this.rescorer.change(ref, edit, (parts) => ({
      ...parts,
      ...changeAgent(parts, input),
    }));
    const warnings = [
      ...(moved ? [ENDPOINT_CHANGED] : []),
      ...ignoredControls(input),
      ...(components?.warnings ?? []),
    ];
    // The same components, sent again, show that what was marked as fixed is still there.
    const isMatched = isStale || (components !== undefined && (await hasFixed(this.db, asset.id)));
    return { ...this.view(isMatched ? await this.matched(ref) : asset), warnings };
  }

  @Handles(deleteAsset)
  async delete({ accountId, assetId }: AssetRef): Promise<DeletedAsset> {
    await changingExposure(this.db, accountId, async (db) => {
      if (!(await db.existsBy(Asset, { id: assetId, accountId }))) throw notFound('asset');
      await replaceExposure(db, { accountId, assetId }, {});
      await db.delete(Asset, assetId);
      await this.jobs.publish(db, assetDeleted, { accountId, assetId });
    });
    return { success: true, asset_id: assetId };
  }

  private async matched(ref: AssetRef): Promise<Asset> {
    await this.rematcher.afterEdit(ref);
    return findAsset(this.db, ref);
  }

  private view(asset: Asset): AssetDetail {
    return assetDetail(asset, this.proofs.view(asset));
  }
}

function forgetEndpoint(asset: Asset): void {
  asset.endpointSetAt = asset.updatedAt;
  asset.proof = null;
  asset.lastProbe = null;
  asset.listing = null;
}
