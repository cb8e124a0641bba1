import type { EntityManager } from 'typeorm';

/**
 * A transaction under a named lock, for a check and a write that must not interleave with others.
 */
export function lockedTransaction<T>(
  manager: EntityManager,
  name: string,
  change: (db: EntityManager) => Promise<T>,
): Promise<T> {
  return manager.transaction(async (db) => {
    // The lock has no effect on the embedded database, which runs one transaction at a time anyway.
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
    return change(db);
  });
}
