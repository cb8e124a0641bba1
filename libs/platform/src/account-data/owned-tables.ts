// What belongs to an account is read from Postgres's catalogue, so that no new table is forgotten.
import type { EntityManager } from 'typeorm';
import { queryRows } from '../database/sql.js';

interface Table {
  name: string;
  columns: { name: string; type: string }[];
  primaryKey: string[];
  references: { table: string; from: string; to: string }[];
}

export interface OwnedTable extends Table {
  /** SQL that holds for the rows of the accounts whose ids are in `$1`. */
  isOwned: string;
}

const namesOf = (table: string, numbers: string): string => `
  SELECT quote_ident(attname) FROM unnest(${numbers}) WITH ORDINALITY AS key (number, place)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number ORDER BY place`;

const TABLES = `
  SELECT format('%I.%I', nspname, relname) AS name,
    (SELECT json_agg(json_build_object('name', quote_ident(attname), 'type', atttypid::regtype::text)
                     ORDER BY attnum)
     FROM pg_attribute WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped) AS columns,
    (SELECT to_json(ARRAY(${namesOf('conrelid', 'conkey')}))
     FROM pg_constraint WHERE conrelid = own.oid AND contype = 'p') AS "primaryKey",
    (SELECT coalesce(json_agg(json_build_object(
        'table', confrelid::regclass::text,
        'from', array_to_string(ARRAY(${namesOf('conrelid', 'conkey')}), ','),
        'to', array_to_string(ARRAY(${namesOf('confrelid', 'confkey')}), ','))), '[]')
     FROM pg_constraint WHERE conrelid = own.oid AND contype = 'f' AND confrelid <> own.oid)
      AS "references"
  FROM pg_class own JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE nspname = $1 AND relkind = 'r' ORDER BY 1`;

function ownership(table: Table, owned: OwnedTable[]): string | undefined {
  if (table.name === 'auth.accounts') return 'id = ANY($1)';
  if (table.columns.some(({ name }) => name === 'account_id')) return 'account_id = ANY($1)';
  const throughParents = table.references.flatMap(({ table: name, from, to }) => {
    const parent = owned.find((each) => each.name === name);
    return parent ? `(${from}) IN (SELECT ${to} FROM ${name} WHERE ${parent.isOwned})` : [];
  });
  return throughParents.length > 0 ? `(${throughParents.join(' OR ')})` : undefined;
}

/** The tables that have an `account_id` or refer to one that does, each after those it refers to. */
export async function ownedTables(db: EntityManager, schema: string): Promise<OwnedTable[]> {
  let waiting = await queryRows<Table>(db, TABLES, [schema]);
  const owned: OwnedTable[] = [];
  while (waiting.length > 0) {
    const names = waiting.map(({ name }) => name);
    const ready = waiting.filter(
      (each) => !each.references.some(({ table }) => names.includes(table)),
    );
    if (ready.length === 0) throw new Error(`The foreign keys of ${schema} form a cycle.`);
    for (const table of ready) {
      const isOwned = ownership(table, owned);
      if (isOwned) owned.push({ ...table, isOwned });
    }
    waiting = waiting.filter((table) => !ready.includes(table));
  }
  return owned;
}
