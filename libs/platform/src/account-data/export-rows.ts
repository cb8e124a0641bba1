import type { EntityManager } from 'typeorm';
import type { RowsPage, RowsRequest } from '#contracts';
import { queryRows } from '../database/sql.js';
import type { OwnedTable } from './owned-tables.js';

const ROWS_PER_PAGE = 500;

/** A page ends with the row that passes this size. */
const CHARACTERS_PER_PAGE = 1_000_000;

/** Encrypted values, files and hashes of credentials are left out. */
function exportedColumns({ columns }: OwnedTable): string {
  const shown = columns.filter(({ name, type }) => type !== 'bytea' && !name.endsWith('hash'));
  return shown.map(({ name }) => name).join();
}

function pageQuery(table: OwnedTable): string {
  const key = table.primaryKey.join();
  const position = `SELECT ${key} FROM jsonb_populate_record(NULL::${table.name}, $2)`;
  return `
    WITH found AS (
      SELECT * FROM ${table.name}
      WHERE ${table.isOwned} AND ($2::jsonb IS NULL OR (${key}) > (${position}))
      ORDER BY ${key} LIMIT ${ROWS_PER_PAGE}
    ), written AS (
      SELECT row_number() OVER (ORDER BY ${key}) AS place,
             (SELECT to_jsonb(part) FROM (SELECT ${key}) part) AS key,
             (SELECT to_jsonb(part)::text FROM (SELECT ${exportedColumns(table)}) part) AS line
      FROM found
    )
    SELECT key, line FROM (
      SELECT *, sum(length(line)) OVER (ORDER BY place) - length(line) AS before FROM written
    ) measured WHERE before < ${CHARACTERS_PER_PAGE} ORDER BY place`;
}

/** The next rows that the accounts own, table after table. */
export async function exportRows(
  db: EntityManager,
  tables: OwnedTable[],
  { accountIds, after }: RowsRequest,
): Promise<RowsPage> {
  const start = after ? tables.findIndex(({ name }) => name === after.table) : 0;
  for (const table of tables.slice(start)) {
    const position = table.name === after?.table ? JSON.stringify(after.key) : null;
    const values = [accountIds, position];
    const rows = await queryRows<{ key: object; line: string }>(db, pageQuery(table), values);
    const last = rows.at(-1);
    if (!last) continue;
    const lines = rows.map(({ line }) => line);
    return { table: table.name, lines, next: { table: table.name, key: last.key } };
  }
  return { table: '', lines: [], next: null };
}
