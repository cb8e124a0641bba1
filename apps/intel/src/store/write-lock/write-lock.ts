import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';

// Statistics lag far behind a bulk import, and would have each batch scan whole tables. For the
// same reason the embedded database, with no autovacuum, must not keep plans made for small tables.
const TAKE_LOCK = `
  SELECT FROM intel.scoring_state FOR UPDATE;
  SET LOCAL enable_seqscan = off;
  SET LOCAL jit = off;
  DISCARD PLANS`;

/**
 * A transaction that holds intel's write lock. Writers must not overlap, since a threat merges
 * several sources.
 */
export function withWriteLock<T>(
  manager: EntityManager,
  write: (db: EntityManager) => Promise<T>,
): Promise<T> {
  return manager.transaction(async (db) => {
    await queryRows(db, TAKE_LOCK);
    return write(db);
  });
}
