import type { DataSource, EntityManager } from 'typeorm';

/** A transaction that waits for the others with this name, so that together they cannot pass a cap. */
export function inTurn<T>(
  dataSource: DataSource,
  name: string,
  change: (db: EntityManager) => Promise<T>,
): Promise<T> {
  return dataSource.transaction(async (db) => {
    // On the embedded database this excludes nothing, but there transactions take turns anyway.
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
    return change(db);
  });
}
