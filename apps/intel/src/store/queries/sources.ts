import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import { StoredSource } from '../entities/source.entity.js';

export async function recordStored(
  db: EntityManager,
  source: string,
  recordsGained: number,
  newest?: string,
): Promise<void> {
  const now = new Date();
  await queryRows(
    db,
    `INSERT INTO intel.sources AS stored (id, records, newest_at, stored_at) VALUES ($1, $2, $3, $4)
     ON CONFLICT (id) DO UPDATE
     SET records = stored.records + $2, newest_at = greatest(stored.newest_at, $3), stored_at = $4`,
    [source, recordsGained, newest && (new Date(newest) < now ? newest : now), now],
  );
}

/**
 * Records that an import or a sync has ended, so that later changes of these sources raise alerts.
 */
export async function recordLoaded(db: EntityManager, sources: string[]): Promise<void> {
  const sql = `UPDATE intel.sources SET alerts_from = coalesce(newest_at, 'epoch')
    WHERE id = ANY($1) AND stored_at IS NOT NULL`;
  await queryRows(db, sql, [sources]);
}

export async function updateSource(
  db: EntityManager,
  id: string,
  changes: Partial<StoredSource>,
): Promise<void> {
  await db.upsert(StoredSource, { id, ...changes }, ['id']);
}
