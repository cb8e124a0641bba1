import type { DataSource, EntityManager } from 'typeorm';
import { StartError } from '../common/start-error.js';
import { productVersion } from '../common/version.js';
import { queryRows } from '../database/sql.js';
import { appliedMigrations, type Table, tablesIn } from './catalog.js';
import { type Entry, FORMAT, lineOf } from './format.js';

const ROWS_PER_FETCH = 200;

/** A row with bytes may hold an attached file of several megabytes. */
const ROWS_WITH_BYTES_PER_FETCH = 4;

const UNENDED_JOBS = `
  SELECT json_build_object('job', name, 'data', data->'data', 'due_at', start_after) AS entry
  FROM jobs.job WHERE state < 'completed' AND data ? 'data' ORDER BY created_on`;

/** The text of a backup, from one snapshot, so that services may run meanwhile. */
export async function* backupText(dataSource: DataSource): AsyncGenerator<string> {
  const runner = dataSource.createQueryRunner();
  const db = runner.manager;
  try {
    await runner.startTransaction('REPEATABLE READ');
    // A server's own settings must not change how values are written.
    await db.query("SET LOCAL datestyle = 'ISO'; SET LOCAL extra_float_digits = 3");
    const migrations = await appliedMigrations(db);
    if (migrations.length === 0) throw new StartError('This database has nothing to back up.');
    const made_at = new Date().toISOString();
    yield lineOf({ ...FORMAT, release: productVersion(), made_at, migrations });

    for (const table of await tablesIn(db)) {
      yield lineOf({ table: table.name, columns: table.columns.map(({ name }) => name) });
      const hasBytes = table.columns.some(({ type }) => type === 'bytea');
      yield* linesOf(db, rowsQuery(table), hasBytes ? ROWS_WITH_BYTES_PER_FETCH : ROWS_PER_FETCH);
    }
    yield* linesOf(db, UNENDED_JOBS, ROWS_PER_FETCH);
    yield lineOf({ end: true });
  } finally {
    if (runner.isTransactionActive) await runner.rollbackTransaction();
    await runner.release();
  }
}

function rowsQuery({ name, columns }: Table): string {
  const texts = columns.map((column) => `${column.name}::text`);
  return `SELECT to_json(ARRAY[${texts.join()}]) AS entry FROM ${name}`;
}

async function* linesOf(
  db: EntityManager,
  query: string,
  perFetch: number,
): AsyncGenerator<string> {
  await db.query(`DECLARE entries NO SCROLL CURSOR FOR ${query}`);
  for (;;) {
    const rows = await queryRows<{ entry: Entry }>(db, `FETCH ${perFetch} FROM entries`);
    if (rows.length === 0) break;
    yield rows.map(({ entry }) => lineOf(entry)).join('');
  }
  await db.query('CLOSE entries');
}
