import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { StoredIndicator } from '../entities/indicator.entity.js';
import { INDICATORS_LAST_CHANGE, readMarker, setMarker } from './markers.js';

export const INDICATOR_COLUMNS = `
  id, type, value, created_at AS "createdAt", changed_at AS "changedAt", sightings, keys,
  last_seen AS "lastSeen", expires_at AS "expiresAt", confidence, withheld`;

export async function indicatorsById(
  db: EntityManager,
  ids: string[],
): Promise<Map<string, StoredIndicator>> {
  // Id by id, because with stale statistics the planner would read the whole table.
  const rows = await queryRows<StoredIndicator>(
    db,
    `SELECT found.* FROM unnest($1::uuid[]) wanted, LATERAL (
       SELECT ${INDICATOR_COLUMNS} FROM intel.indicators WHERE id = wanted LIMIT 1) found`,
    [ids],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

const UPSERT = `
  INSERT INTO intel.indicators (id, type, value, created_at, changed_at, sightings, keys,
    last_seen, expires_at, confidence, withheld)
  SELECT id, type, value, "changedAt", "changedAt", sightings, keys,
    "lastSeen", "expiresAt", confidence, withheld
  FROM json_to_recordset($1) AS given(id uuid, type text, value text, "changedAt" timestamptz,
    sightings json, keys text[], "lastSeen" timestamptz, "expiresAt" timestamptz,
    confidence integer, withheld text)
  ON CONFLICT (id) DO UPDATE SET
    changed_at = excluded.changed_at, sightings = excluded.sightings, keys = excluded.keys,
    last_seen = excluded.last_seen, expires_at = excluded.expires_at,
    confidence = excluded.confidence, withheld = excluded.withheld`;

export type IndicatorToSave = Omit<StoredIndicator, 'createdAt' | 'changedAt'>;

/**
 * Call this under the write lock. Each row gets its own millisecond, later than all before it, so a
 * client that pages by time misses no row and repeats none.
 */
export async function saveIndicators(db: EntityManager, rows: IndicatorToSave[]): Promise<void> {
  if (rows.length === 0) return;
  const start = Math.max(Date.now(), Number(await readMarker(db, INDICATORS_LAST_CHANGE)) + 1);
  const stamped = rows.map((row, index) => ({ ...row, changedAt: new Date(start + index) }));
  await queryRows(db, UPSERT, [JSON.stringify(stamped)]);
  await setMarker(db, INDICATORS_LAST_CHANGE, String(start + rows.length - 1));
}

export async function deleteIndicators(db: EntityManager, ids: string[]): Promise<void> {
  if (ids.length > 0) await queryRows(db, 'DELETE FROM intel.indicators WHERE id = ANY($1)', [ids]);
}
