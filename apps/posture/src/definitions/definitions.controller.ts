import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  approveDefinitions,
  type AssetDefinitions,
  type AssetRef,
  getDefinitions,
  listServers,
  refreshDefinitions,
  type RequestOf,
  type ServerListing,
} from '#contracts';
import { Handles } from '#platform';
import { AssetRescorer } from '../checks/rescore.js';
import type { PrivateParts } from '../description/description.js';
import { Vault } from '../description/vault.js';
import { Permissions } from '../permission/permissions.js';
import type { Asset } from '../store/asset.entity.js';
import { findAsset, provedAssets } from '../store/find-asset.js';
import { definitionsView, digestOf } from './changes.js';
import { Relister } from './relister.js';
import { ServerLister } from './server-lister.js';

const asApproved = (parts: PrivateParts): PrivateParts => ({ ...parts, approved: undefined });

@Controller()
export class DefinitionsController {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly permissions: Permissions,
    private readonly lister: ServerLister,
    private readonly relister: Relister,
    private readonly rescorer: AssetRescorer,
  ) {}

  @Handles(getDefinitions)
  async get(ref: AssetRef): Promise<AssetDefinitions> {
    return this.view(await findAsset(this.db, ref));
  }

  @Handles(refreshDefinitions)
  async refresh(ref: AssetRef): Promise<AssetDefinitions> {
    return this.view(await this.relister.relist(ref));
  }

  @Handles(approveDefinitions)
  async approve({
    input,
    ...ref
  }: RequestOf<typeof approveDefinitions>): Promise<AssetDefinitions> {
    const approved = await this.rescorer.change(
      ref,
      async (db, asset, rescore) => {
        const parts = this.vault.open(asset);
        if (input.digest !== undefined && input.digest !== digestOf(parts)) {
          throw new ApiError('CONFLICT', 'The definitions have changed again. Read them first.');
        }
        if (!parts.approved) return asset;
        Object.assign(asset, this.vault.store(asset.id, asApproved(parts)));
        asset.revision += 1;
        return db.save(Object.assign(asset, await rescore()));
      },
      asApproved,
    );
    return this.view(approved);
  }

  @Handles(listServers)
  async list({ accountId, servers }: RequestOf<typeof listServers>): Promise<ServerListing[]> {
    const proved = await provedAssets(this.db, accountId);
    return Promise.all(
      servers.map(async (server) => {
        const permission = await this.permissions.ofUrl(server.url, proved);
        return permission.permitted
          ? this.lister.list(server)
          : { failure: permission.reason, isRefused: true };
      }),
    );
  }

  private view(asset: Asset): Promise<AssetDefinitions> {
    return definitionsView(asset, this.vault.open(asset));
  }
}
