// Tables as Postgres has them. The entities would not do: a backup may be of an earlier release.
import type { DataSource, EntityManager } from 'typeorm';
import { queryRows } from '../database/sql.js';

export interface Table {
  /** Quoted where SQL needs it, as the columns' names are. */
  name: string;
  columns: { name: string; type: string; sequence: string | null }[];
}

/** A restore makes the first afresh, and leases are those of processes that have gone. */
const LEFT_OUT = ['platform.migrations', 'platform.leases'];

const TABLES = `
  SELECT format('%I.%I', nspname, relname) AS name,
    json_agg(json_build_object(
      'name', quote_ident(attname),
      'type', format_type(atttypid, atttypmod),
      'sequence', pg_get_serial_sequence(format('%I.%I', nspname, relname), attname)
    ) ORDER BY attnum) AS columns
  FROM pg_class
  JOIN pg_namespace ON pg_namespace.oid = relnamespace
  JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
  WHERE nspname = ANY($1) AND relkind = 'r' AND attgenerated = ''
  GROUP BY 1 ORDER BY 1`;

const FOREIGN_KEYS = `
  SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
    format('ALTER TABLE %s ADD CONSTRAINT %I %s',
      conrelid::regclass, conname, pg_get_constraintdef(pg_constraint.oid)) AS add
  FROM pg_constraint JOIN pg_namespace ON pg_namespace.oid = connamespace
  WHERE nspname = ANY($1) AND contype = 'f'`;

export function ownSchemas({ entityMetadatas }: DataSource): string[] {
  return [...new Set(entityMetadatas.flatMap(({ schema }) => schema ?? []))];
}

export async function tablesIn(db: EntityManager): Promise<Table[]> {
  const tables = await queryRows<Table>(db, TABLES, [ownSchemas(db.dataSource)]);
  return tables.filter(({ name }) => !LEFT_OUT.includes(name));
}

/** For each, the statements that drop it and add it again. */
export function foreignKeysIn(db: EntityManager): Promise<{ drop: string; add: string }[]> {
  return queryRows(db, FOREIGN_KEYS, [ownSchemas(db.dataSource)]);
}

export async function appliedMigrations(db: EntityManager): Promise<string[]> {
  const exists = "SELECT WHERE to_regclass('platform.migrations') IS NOT NULL";
  if ((await queryRows(db, exists)).length === 0) return [];
  const sql = 'SELECT name FROM platform.migrations ORDER BY id';
  return (await queryRows<{ name: string }>(db, sql)).map(({ name }) => name);
}
