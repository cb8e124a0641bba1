import type { EntityManager } from 'typeorm';
import type { AdvisoryChanges } from '#contracts';
import { queryRows } from '#platform';

const ROWS_KEPT = 500;
const MAX_KEYS = 20_000;

/** Call it under the write lock, which makes revisions commit in order. */
export async function recordChanges(db: EntityManager, keys: string[] | null): Promise<void> {
  if (keys?.length === 0) return;
  const sql = `
    WITH added AS (INSERT INTO intel.advisory_changes (keys) VALUES ($1) RETURNING revision)
    DELETE FROM intel.advisory_changes WHERE revision < (SELECT revision FROM added) - ${ROWS_KEPT}`;
  await queryRows(db, sql, [keys]);
}

const SINCE = `
  SELECT coalesce(max(revision), $1)::float8 AS revision,
    CASE WHEN count(*) = 0 OR (count(*) = count(keys) AND sum(cardinality(keys)) <= ${MAX_KEYS}
      AND max(revision) - $1 <= ${ROWS_KEPT})
    THEN ARRAY(SELECT DISTINCT unnest(keys) FROM intel.advisory_changes WHERE revision > $1) END AS keys
  FROM intel.advisory_changes WHERE revision > $1`;

export async function changesSince(db: EntityManager, revision: number): Promise<AdvisoryChanges> {
  return (await queryRows<AdvisoryChanges>(db, SINCE, [revision]))[0] as AdvisoryChanges;
}

export async function currentRevision(db: EntityManager): Promise<number> {
  const sql = 'SELECT max(revision)::float8 AS revision FROM intel.advisory_changes';
  return (await queryRows<{ revision: number | null }>(db, sql))[0]?.revision ?? 0;
}
