import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { SourceId } from '../../records/source-catalogue.js';
import { SourceState } from '../entities/scoring-state.entity.js';

export async function requireRescore(db: EntityManager): Promise<void> {
  await queryRows(db, 'UPDATE intel.scoring_state SET revision = revision + 1');
}

export async function recordRowsWritten(db: EntityManager, rows: number): Promise<void> {
  if (rows === 0) return;
  await queryRows(db, 'UPDATE intel.scoring_state SET rows_written = rows_written + $1', [rows]);
}

export async function newestOf(db: EntityManager, source: SourceId): Promise<Date | null> {
  return (await db.findOneBy(SourceState, { source }))?.newestAt ?? null;
}

/** A date in the future is a mistake, and would make all real data look older for good. */
export async function recordNewest(
  db: EntityManager,
  source: SourceId,
  time: string,
): Promise<void> {
  await queryRows(
    db,
    `INSERT INTO intel.source_states AS stored (source, newest_at)
     VALUES ($1, least($2::timestamptz, $3::timestamptz))
     ON CONFLICT (source) DO UPDATE SET newest_at = excluded.newest_at
     WHERE excluded.newest_at > stored.newest_at`,
    [source, time, new Date()],
  );
}
