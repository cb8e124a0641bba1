import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { DocumentType, Found } from '../../records/document.js';

export function documentsOfType<Type extends DocumentType>(
  db: EntityManager,
  type: Type,
): Promise<Found<Type>[]> {
  const sql = `SELECT source, id, body FROM intel.documents
    WHERE type = $1 AND body IS NOT NULL ORDER BY source, id`;
  return queryRows(db, sql, [type]);
}

// Key by key, because for a long list of keys the planner would read the whole table.
const BY_KEYS = `
  SELECT key, source, id, body FROM unnest($2::text[]) key, LATERAL (
    SELECT * FROM intel.documents WHERE keys @> ARRAY[key] OFFSET 0) found
  WHERE type = $1 ORDER BY source, id`;

/** The documents under each key. A key with none has an empty list. */
export async function documentsByKey<Type extends DocumentType>(
  db: EntityManager,
  type: Type,
  keys: string[],
): Promise<Map<string, Found<Type>[]>> {
  const byKey = new Map<string, Found<Type>[]>(keys.map((key) => [key, []]));
  if (keys.length === 0) return byKey;
  const rows = await queryRows<Found<Type> & { key: string }>(db, BY_KEYS, [
    type,
    [...byKey.keys()],
  ]);
  for (const { key, ...found } of rows) byKey.get(key)?.push(found);
  return byKey;
}
