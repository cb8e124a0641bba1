import type { EntityManager } from 'typeorm';
import { type AssetRef, chunksOf, DAY_MS } from '#contracts';
import { queryRows } from '#platform';
import type { ExposureRows } from './exposure-rows.js';

const RESOLVED_KEPT_DAYS = 31;
const ROWS_PER_STATEMENT = 1000;

/**
 * A transaction that changes an account's exposure. It is given the cursor in intel's changes,
 * which cannot move meanwhile. Take this before the lock on an asset.
 */
export function changingExposure<Result>(
  manager: EntityManager,
  accountId: string,
  change: (db: EntityManager, cursor: number) => Promise<Result>,
): Promise<Result> {
  return manager.transaction(async (db) => {
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
      `exposure ${accountId}`,
    ]);
    const [cursor] = await queryRows<{ revision: number }>(
      db,
      'SELECT revision FROM posture.intel_cursor FOR SHARE',
    );
    return change(db, cursor?.revision ?? 0);
  });
}

// The flaws of the versions that the asset now has are replaced, and those that nobody uses go.
const CLEAR_FOUND = `
  DELETE FROM posture.component_flaws found WHERE account_id = $1 AND component = ANY($2::text[] || $3::text[])
    AND (component = ANY($3) OR (
      SELECT true FROM posture.component_uses
      WHERE account_id = $1 AND component = found.component LIMIT 1) IS NULL)
  RETURNING flaw_id AS id`;

const ADD_USES = `
  INSERT INTO posture.component_uses
  SELECT $2, component, $1, suffix, usage FROM json_to_recordset($3) AS given(component text, suffix text, usage jsonb)`;

const ADD_FOUND = `
  INSERT INTO posture.component_flaws
  SELECT $1, * FROM json_to_recordset($2) AS given(component text, flaw_id text, package text, fix jsonb)`;

// A flaw whose advisory has been given a CVE keeps the day on which it was first seen.
const SAVE_FLAWS = `
  INSERT INTO posture.flaws AS flaw
  SELECT $1, given.*, coalesce((
    SELECT min(first_seen) FROM posture.flaws
    WHERE account_id = $1 AND id = ANY(given.aliases) AND resolved_at IS NULL), $3)
  FROM json_to_recordset($2)
    AS given(id text, aliases text[], priority float8, level text, exploited boolean, malware boolean, details jsonb)
  ON CONFLICT (account_id, id) DO UPDATE SET
    aliases = excluded.aliases, priority = excluded.priority, level = excluded.level,
    exploited = excluded.exploited, malware = excluded.malware, details = excluded.details, resolved_at = NULL,
    first_seen = CASE WHEN flaw.resolved_at IS NULL THEN flaw.first_seen ELSE excluded.first_seen END
  WHERE (flaw.aliases, flaw.priority, flaw.exploited, flaw.details, flaw.resolved_at) IS DISTINCT FROM
    (excluded.aliases, excluded.priority, excluded.exploited, excluded.details, NULL)`;

const RESOLVE = `
  UPDATE posture.flaws flaw SET resolved_at = $3 WHERE account_id = $1 AND id = ANY($2)
    AND (SELECT true FROM posture.component_flaws WHERE account_id = $1 AND flaw_id = flaw.id LIMIT 1) IS NULL`;

const FORGET = `
  DELETE FROM posture.flaws WHERE account_id = $1 AND resolved_at IS NOT NULL AND (resolved_at < $2 OR id = ANY($3))`;

/** Call it within `changingExposure`. With no rows, it takes the asset out of the exposure. */
export async function replaceExposure(
  db: EntityManager,
  { accountId, assetId }: AssetRef,
  { uses = [], found = [], flaws = [] }: Partial<ExposureRows>,
): Promise<void> {
  const now = new Date();
  const sql = 'DELETE FROM posture.component_uses WHERE asset_id = $1 RETURNING component';
  const before = await queryRows<{ component: string }>(db, sql, [assetId]);
  if (before.length + uses.length === 0) return;
  const components = [before, uses].map((some) => some.map(({ component }) => component));
  const cleared = await queryRows<{ id: string }>(db, CLEAR_FOUND, [accountId, ...components]);
  await queryRows(db, ADD_USES, [accountId, assetId, JSON.stringify(uses)]);
  for (const some of chunksOf(found, ROWS_PER_STATEMENT))
    await queryRows(db, ADD_FOUND, [accountId, JSON.stringify(some)]);
  for (const some of chunksOf(flaws.map(flawRow), ROWS_PER_STATEMENT))
    await queryRows(db, SAVE_FLAWS, [accountId, JSON.stringify(some), now]);

  const present = new Set(flaws.map(({ id }) => id));
  const gone = [...new Set(cleared.map(({ id }) => id))].filter((id) => !present.has(id));
  if (gone.length === 0) return;
  await queryRows(db, RESOLVE, [accountId, gone, now]);
  const renamed = flaws.flatMap(({ aliases }) => aliases);
  await queryRows(db, FORGET, [
    accountId,
    new Date(now.getTime() - RESOLVED_KEPT_DAYS * DAY_MS),
    renamed,
  ]);
}

function flawRow(flaw: ExposureRows['flaws'][number]): object {
  const {
    id,
    aliases,
    fixed_versions,
    priority_score,
    threat_level,
    exploited,
    malware,
    ...details
  } = flaw;
  return {
    id,
    aliases,
    priority: priority_score,
    level: threat_level,
    exploited,
    malware,
    details,
  };
}
