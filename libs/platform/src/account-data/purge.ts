import type { EntityManager } from 'typeorm';
import { queryRows } from '../database/sql.js';
import type { OwnedTable } from './owned-tables.js';

/** Small deletes let requests run in between on the embedded database. */
const ROWS_PER_DELETE = 500;

/** The jobs that work on a row name it by its id, and go with it. */
function deleteJobsOf(
  db: EntityManager,
  table: OwnedTable,
  accountIds: string[],
): Promise<unknown> {
  const sql = `
    DELETE FROM jobs.job
    WHERE data #>> '{data,id}' IN (SELECT id FROM ${table.name} WHERE ${table.isOwned})`;
  return queryRows(db, sql, [accountIds]);
}

/** Deletes the accounts' rows. If it is cut off, running it again finishes the work. */
export async function purgeTables(
  db: EntityManager,
  tables: OwnedTable[],
  accountIds: string[],
): Promise<void> {
  for (const table of tables.toReversed()) {
    const hasId = table.columns.some(({ name, type }) => name === 'id' && type === 'text');
    if (hasId) await deleteJobsOf(db, table, accountIds);
    // Accounts refer to their parents, so they have to go in one statement.
    const limit = table.name === 'auth.accounts' ? 'ALL' : ROWS_PER_DELETE;
    const sql = `
      DELETE FROM ${table.name} WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM ${table.name} WHERE ${table.isOwned} LIMIT ${limit}))
      RETURNING 1`;
    while ((await queryRows(db, sql, [accountIds])).length > 0);
  }
}

/** One that has not ended may also hold another account's work, and is left for a later pass. */
export async function purgeEndedJobs(db: EntityManager, accountIds: string[]): Promise<void> {
  const sql = `
    DELETE FROM jobs.job WHERE state >= 'completed' AND EXISTS (
      SELECT FROM regexp_matches(concat(data, output), 'acc_\\w+', 'g') AS named
      WHERE named[1] = ANY($1))`;
  await queryRows(db, sql, [accountIds]);
}
