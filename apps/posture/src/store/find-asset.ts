import { type EntityManager, IsNull, Not } from 'typeorm';
import { type AssetRef, notFound, ApiError } from '#contracts';
import { Asset } from './asset.entity.js';

/** With `lock`, other changes to the asset wait for the transaction. */
export async function findAsset(
  db: EntityManager,
  { accountId, assetId }: AssetRef,
  { lock = false } = {},
): Promise<Asset> {
  const asset = await db.findOne(Asset, {
    where: { id: assetId, accountId },
    ...(lock && { lock: { mode: 'for_no_key_update' } }),
  });
  if (!asset) throw notFound('asset');
  return asset;
}

export async function findSecrets(
  db: EntityManager,
  { accountId, assetId }: AssetRef,
): Promise<Pick<Asset, 'id' | 'sealed'>> {
  const select = { id: true, sealed: true };
  const asset = await db.findOne(Asset, { where: { id: assetId, accountId }, select });
  if (!asset) throw notFound('asset');
  return asset;
}

/** With only what tells whose host was proved, and when. */
export function provedAssets(db: EntityManager, accountId: string): Promise<Asset[]> {
  const select = {
    id: true,
    accountId: true,
    maskedEndpoint: true,
    proof: { at: true, method: true },
  };
  return db.find(Asset, { where: { accountId, proof: Not(IsNull()) }, select });
}

export function assertHasEndpoint({ maskedEndpoint }: Pick<Asset, 'maskedEndpoint'>): void {
  if (!maskedEndpoint)
    throw new ApiError('CONFLICT', 'This asset has no endpoint. Give it one first.');
}
