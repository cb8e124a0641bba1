import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { ApiError, type AssetRef, defineJob, secretsOf, type ServerListing } from '#contracts';
import { Jobs } from '#platform';
import { AssetRescorer } from '../checks/rescore.js';
import { redefined } from '../description/definitions.js';
import type { PrivateParts } from '../description/description.js';
import { Vault } from '../description/vault.js';
import { Permissions } from '../permission/permissions.js';
import { Asset } from '../store/asset.entity.js';
import { findAsset } from '../store/find-asset.js';
import { alertOnChange, digestOf } from './changes.js';
import { ServerLister } from './server-lister.js';

export const relistAll = defineJob('posture.relist-servers', { cron: '17 * * * *' });
const relistOne = defineJob<AssetRef>('posture.relist-server');

function withListing(parts: PrivateParts, listing: ServerListing): PrivateParts {
  if ('failure' in listing) return parts;
  const { tools, ...served } = listing.offer;
  return { ...parts, ...redefined(parts, { tools, served }) };
}

/** Keeps the definitions of MCP assets as their servers list them. */
@Injectable()
export class Relister implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly vault: Vault,
    private readonly permissions: Permissions,
    private readonly lister: ServerLister,
    private readonly rescorer: AssetRescorer,
    private readonly jobs: Jobs,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.jobs.work(relistAll, () => this.enqueueAll());
    await this.jobs.work(relistOne, (ref) => this.onSchedule(ref), { concurrency: 4 });
  }

  /** A listing that fails keeps the earlier definitions, and the asset says why it failed. */
  async relist(ref: AssetRef): Promise<Asset> {
    const seen = await findAsset(this.db, ref);
    if (seen.type !== 'mcp')
      throw new ApiError('CONFLICT', 'Only an asset of the type mcp has a server to list.');
    const listing = await this.list(seen, this.vault.open(seen));
    return this.rescorer.change(
      ref,
      async (db, asset, rescore) => {
        if (asset.endpointSetAt.getTime() !== seen.endpointSetAt.getTime()) {
          throw new ApiError('CONFLICT', 'The endpoint changed meanwhile. Try again.');
        }
        await this.store(db, asset, listing);
        return db.save(Object.assign(asset, await rescore()));
      },
      (parts) => withListing(parts, listing),
    );
  }

  private async store(db: EntityManager, asset: Asset, listing: ServerListing): Promise<void> {
    const before = this.vault.open(asset);
    const after = withListing(before, listing);
    const failure = 'failure' in listing ? listing.failure : null;
    const stateOf = (parts: PrivateParts, error: unknown): unknown => [
      digestOf(parts),
      !parts.tools,
      !error,
    ];
    if (!isDeepStrictEqual(stateOf(before, asset.listing?.failure), stateOf(after, failure)))
      asset.revision += 1;
    asset.listing = {
      at: failure ? (asset.listing?.at ?? null) : new Date().toISOString(),
      failure,
    };
    Object.assign(asset, this.vault.store(asset.id, after));
    await alertOnChange(this.jobs, db, asset, [before, after]);
  }

  private async list(asset: Asset, parts: PrivateParts): Promise<ServerListing> {
    const permission = await this.permissions.of(asset, parts);
    if (!permission.permitted) return { failure: permission.reason };
    const { endpoint, connection } = parts;
    const bearer = connection.api_key && { authorization: `Bearer ${connection.api_key}` };
    const headers = Object.entries(connection.headers ?? {}).map(
      ([name, value]): [string, string] => [name.toLowerCase(), value],
    );
    const listing = await this.lister.list({
      url: endpoint,
      headers: { ...bearer, ...Object.fromEntries(headers) },
    });
    if ('offer' in listing) return listing;
    // A server's error may quote the credential that it was sent.
    return {
      failure: secretsOf(endpoint, connection).reduce(
        (text, secret) => text.replaceAll(secret, '***'),
        listing.failure,
      ),
    };
  }

  private async enqueueAll(): Promise<void> {
    const assets = await this.db.find(Asset, {
      where: { type: 'mcp' },
      select: { id: true, accountId: true },
    });
    for (const { id, accountId } of assets)
      await this.jobs.enqueue(this.db, relistOne, { accountId, assetId: id });
  }

  private async onSchedule(ref: AssetRef): Promise<void> {
    await this.relist(ref).catch((error: unknown) => {
      // It was deleted or edited meanwhile, or it cannot be decrypted.
      if (!(error instanceof ApiError)) throw error;
    });
  }
}
