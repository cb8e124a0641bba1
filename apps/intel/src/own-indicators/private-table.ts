import type { DataSource, EntityManager } from 'typeorm';
import { inTurn, queryRows } from '#platform';
import { INDICATOR_COLUMNS, type IndicatorToSave } from '../indicators/indicator-table.js';
import type { StoredIndicator } from '../indicators/indicator.entity.js';

/** The account's changes to its indicators and tags take turns, so that together they pass no limit. */
export function inOwnTurn<T>(
  dataSource: DataSource,
  accountId: string,
  change: (db: EntityManager) => Promise<T>,
): Promise<T> {
  return inTurn(dataSource, `own indicators ${accountId}`, change);
}

const ROWS_BEFORE_VACUUM = 1000;

/** The embedded database has no autovacuum, and lists depend on its statistics. */
export async function tidyAfter(dataSource: DataSource, rowsWritten: number): Promise<void> {
  if (rowsWritten < ROWS_BEFORE_VACUUM) return;
  await dataSource.query(
    'VACUUM (ANALYZE, SKIP_LOCKED) intel.private_indicators, intel.indicator_tags',
  );
}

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
  await queryRows(db, UPSERT, [accountId, new Date(), JSON.stringify(rows)]);
}

// A tag stays where the value is a shared indicator too.
const DELETE = `
  WITH deleted AS (
    DELETE FROM intel.private_indicators WHERE account_id = $1 AND id = ANY($2) RETURNING id
  ), untagged AS (
    DELETE FROM intel.indicator_tags WHERE account_id = $1 AND indicator_id = ANY($2)
    AND NOT EXISTS (SELECT FROM intel.indicators WHERE id = indicator_id)
  )
  SELECT id FROM deleted`;

/** Returns how many there were. */
export async function deletePrivate(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<number> {
  return (await queryRows(db, DELETE, [accountId, ids])).length;
}
