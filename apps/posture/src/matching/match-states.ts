// Which assets have to be matched again.
import type { EntityManager } from 'typeorm';
import { type AdvisoryChanges, type AssetRef, chunksOf } from '#contracts';
import { queryRows } from '#platform';
import type { Level } from '#scoring';
import { IntelCursor, MatchState, StoredInventory } from '../store/inventory.entity.js';
import { type ExposureRows, indexKey } from './exposure-rows.js';

/** Key by key, because for a long list of keys the planner would read the whole table. */
const WITH_KEYS = `
  SELECT DISTINCT asset_id FROM unnest($1::text[]) key, LATERAL (
    SELECT asset_id FROM posture.inventories WHERE keys @> ARRAY[key COLLATE "C"] OFFSET 0) found`;

/** Call it in the transaction that changes the asset's components. */
export async function markStale(
  db: EntityManager,
  { accountId, assetId }: AssetRef,
): Promise<void> {
  await db.upsert(MatchState, { assetId, accountId, revision: 0, stale: true, unchecked: 0 }, [
    'assetId',
  ]);
}

/** `stale` says that intel has changed since these matches were made. */
export async function saveMatchState(
  db: EntityManager,
  ref: AssetRef,
  { keys, unchecked }: ExposureRows,
  state: { revision: number; stale: boolean },
): Promise<void> {
  const { accountId, assetId } = ref;
  if (keys.length === 0) {
    await db.delete(StoredInventory, { assetId });
    await db.delete(MatchState, { assetId });
    return;
  }
  const sql = `
    INSERT INTO posture.inventories AS stored VALUES ($1, $2)
    ON CONFLICT (asset_id) DO UPDATE SET keys = excluded.keys WHERE stored.keys <> excluded.keys`;
  await queryRows(db, sql, [assetId, keys]);
  await db.upsert(MatchState, { assetId, accountId, unchecked, ...state }, ['assetId']);
}

export async function readCursor(db: EntityManager): Promise<number> {
  return (await db.findOneByOrFail(IntelCursor, { id: 1 })).revision;
}

/** Marks the assets that these changes bear on, and moves the cursor, unless another replica has. */
export function applyChanges(
  manager: EntityManager,
  { revision, keys }: AdvisoryChanges,
  priorities: { id: string; score: number; level: Level }[],
): Promise<void> {
  return manager.transaction(async (db) => {
    const moved = await queryRows(
      db,
      'UPDATE posture.intel_cursor SET revision = $1 WHERE revision < $1 RETURNING id',
      [revision],
    );
    if (moved.length === 0) return;
    const mark = `
      UPDATE posture.match_states SET stale = true
      WHERE NOT stale AND revision < $2 AND ($1::text[] IS NULL OR asset_id IN (${WITH_KEYS}))`;
    await queryRows(db, mark, [keys && [...new Set(keys.map(indexKey))], revision]);
    const rescore = `
      UPDATE posture.flaws SET priority = score, level = given.level
      FROM json_to_recordset($1) AS given(id text, score float8, level text)
      WHERE flaws.id = given.id AND NOT malware AND priority <> score`;
    for (const some of chunksOf(priorities, 5000))
      await queryRows(db, rescore, [JSON.stringify(some)]);
  });
}

/** Of every account. */
export async function openCves(db: EntityManager): Promise<string[]> {
  const sql = `SELECT DISTINCT id FROM posture.flaws WHERE resolved_at IS NULL AND id LIKE 'CVE-%'`;
  return (await queryRows<{ id: string }>(db, sql)).map(({ id }) => id);
}

/** Of one account, or of all in turn, so that a large one does not hold up the others. */
export function staleAssets(db: EntityManager, accountId: string | null): Promise<AssetRef[]> {
  const sql = `
    SELECT account_id AS "accountId", asset_id AS "assetId" FROM posture.match_states
    WHERE stale AND ($1::text IS NULL OR account_id = $1)
    ORDER BY row_number() OVER (PARTITION BY account_id ORDER BY revision)`;
  return queryRows(db, sql, [accountId]);
}

/** Those that may have any of these keys, which includes all that have not been indexed as they are. */
export async function assetsWithKeys(db: EntityManager, keys: string[]): Promise<string[]> {
  const sql = `${WITH_KEYS} UNION SELECT asset_id FROM posture.match_states WHERE stale AND revision = 0`;
  return (await queryRows<{ asset_id: string }>(db, sql, [keys])).map(({ asset_id }) => asset_id);
}
