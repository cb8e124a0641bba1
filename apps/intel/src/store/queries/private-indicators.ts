import type { EntityManager } from 'typeorm';
import { chunksOf } from '#contracts';
import { inSlices, queryRows, TO_THE_END } from '#platform';
import type { StoredIndicator } from '../entities/indicator.entity.js';
import { INDICATOR_COLUMNS, type IndicatorToSave } from './indicators.js';
import { removeTags } from './tags.js';

export const ROWS_PER_QUERY = 100;

export async function privateById(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<Map<string, StoredIndicator>> {
  const sql = `SELECT found.* FROM unnest($2::uuid[]) wanted, LATERAL (
    SELECT ${INDICATOR_COLUMNS} FROM intel.private_indicators
    WHERE account_id = $1 AND id = wanted LIMIT 1) found`;
  const rows = await queryRows<StoredIndicator>(db, sql, [accountId, ids]);
  return new Map(rows.map((row) => [row.id, row]));
}

const UPSERT = `
  INSERT INTO intel.private_indicators (account_id, created_at, changed_at, id, type, value,
    sightings, keys, last_seen, expires_at, confidence, withheld)
  SELECT $1, $2, $2, * FROM json_to_recordset($3) AS given(id uuid, type text, value text,
    sightings json, keys text[], "lastSeen" timestamptz, "expiresAt" timestamptz,
    confidence integer, withheld text)
  ON CONFLICT (account_id, id) DO UPDATE SET
    changed_at = excluded.changed_at, sightings = excluded.sightings, keys = excluded.keys,
    last_seen = excluded.last_seen, expires_at = excluded.expires_at,
    confidence = excluded.confidence, withheld = excluded.withheld`;

export async function savePrivate(
  db: EntityManager,
  accountId: string,
  rows: IndicatorToSave[],
): Promise<void> {
  for await (const some of inSlices(chunksOf(rows, ROWS_PER_QUERY), TO_THE_END)) {
    await queryRows(db, UPSERT, [accountId, new Date(), JSON.stringify(some)]);
  }
}

const DELETE = `
  DELETE FROM intel.private_indicators own WHERE account_id = $1 AND id = ANY($2)
  RETURNING id, EXISTS (SELECT FROM intel.indicators WHERE id = own.id) AS "isShared"`;

/** Returns how many there were. */
export async function deletePrivate(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<number> {
  let count = 0;
  for await (const some of inSlices(chunksOf(ids, ROWS_PER_QUERY), TO_THE_END)) {
    count += await db.transaction(async (part) => {
      const deleted = await queryRows<{ id: string; isShared: boolean }>(part, DELETE, [
        accountId,
        some,
      ]);
      // A tag stays where the value is a shared indicator too.
      await removeTags(
        part,
        accountId,
        deleted.flatMap(({ id, isShared }) => (isShared ? [] : id)),
      );
      return deleted.length;
    });
  }
  return count;
}
