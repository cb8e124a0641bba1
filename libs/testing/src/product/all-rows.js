import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { query } from './stores.js';

// A partition's rows are read through its parent.
const TABLES = `
  SELECT oid::regclass::text AS name FROM pg_class
  WHERE relkind IN ('r', 'p') AND NOT relispartition
    AND relnamespace::regnamespace::text !~ '^(pg_|information_)'`;

/** Every row of every table, as `{table, text}`. An embedded product has to be stopped first. */
export async function allRows({ DATABASE_URL, BARTIZAN_DATA_DIR }) {
  const embedded = DATABASE_URL ? null : await PGlite.create(join(BARTIZAN_DATA_DIR, 'database'));
  const run = async (sql) =>
    embedded ? (await embedded.query(sql)).rows : query(DATABASE_URL, sql);
  const selects = (await run(TABLES)).map(
    ({ name }) =>
      `SELECT '${name}' AS table, to_jsonb(each_row)::text AS text FROM ${name} each_row`,
  );
  const rows = await run(selects.join(' UNION ALL '));
  await embedded?.close();
  return rows;
}
