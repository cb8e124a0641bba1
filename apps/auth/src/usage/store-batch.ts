// Rows are written in key order, so that batches from several gateways cannot deadlock.
import type { EntityManager } from 'typeorm';
import type { UsageBatch } from '#contracts';
import { queryRows } from '#platform';

const RECORDS = `
  json_to_recordset($1) AS record(
    minute timestamptz, "accountId" text, "keyId" text, "group" text, route text,
    status smallint, address text, charged boolean, count integer)`;

const ADD_REQUESTS = `
  INSERT INTO auth.request_records AS stored
  SELECT minute, coalesce("accountId", ''), coalesce("keyId", ''), route, status, address, sum(count)
  FROM ${RECORDS}
  GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6
  ON CONFLICT (minute, account_id, key_id, route, status, address)
  DO UPDATE SET count = stored.count + excluded.count`;

const ADD_DAYS = `
  INSERT INTO auth.usage_days AS stored
  SELECT "accountId", (minute AT TIME ZONE 'UTC')::date, coalesce("keyId", ''), "group",
         coalesce(sum(count) FILTER (WHERE charged), 0),
         coalesce(sum(count) FILTER (WHERE status = 429), 0)
  FROM ${RECORDS}
  WHERE "accountId" IS NOT NULL AND "group" IS NOT NULL
  GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
  ON CONFLICT (account_id, day, key_id, api_group)
  DO UPDATE SET requests = stored.requests + excluded.requests,
                rate_limited = stored.rate_limited + excluded.rate_limited`;

const MARK_KEYS_USED = `
  WITH used AS (SELECT "keyId" AS id, max(minute) AS minute FROM ${RECORDS} GROUP BY 1),
  locked AS (
    SELECT id, minute FROM auth.api_keys JOIN used USING (id)
    WHERE last_used_at IS NULL OR last_used_at < minute
    ORDER BY id FOR NO KEY UPDATE OF api_keys)
  UPDATE auth.api_keys SET last_used_at = minute FROM locked WHERE api_keys.id = locked.id`;

// Gateways report one window's end a little differently, and the next ends a minute or more later.
const SAVE_WINDOWS = `
  INSERT INTO auth.quota_windows AS stored
  SELECT "accountId", name, used, to_timestamp("resetsAt" / 1000)
  FROM json_to_recordset($1) AS reported("accountId" text, name text, used bigint, "resetsAt" float8)
  ORDER BY 1, 2
  ON CONFLICT (account_id, name)
  DO UPDATE SET used = excluded.used, resets_at = excluded.resets_at
  WHERE excluded.resets_at > stored.resets_at + interval '10 s'
     OR (excluded.resets_at > stored.resets_at - interval '10 s' AND excluded.used > stored.used)`;

/** A gateway still reports the last requests of an account that has just been deleted. */
async function withoutDeleted(db: EntityManager, batch: UsageBatch): Promise<UsageBatch> {
  const named = [...batch.records, ...batch.windows].map(({ accountId }) => accountId);
  const sql = 'SELECT id FROM auth.accounts WHERE id = ANY($1) ';
  const found = await queryRows<{ id: string }>(db, sql, [[...new Set(named)]]);
  const known = new Set([null, ...found.map(({ id }) => id)]);
  const isKnown = ({ accountId }: { accountId: string | null }): boolean => known.has(accountId);
  return {
    ...batch,
    records: batch.records.filter(isKnown),
    windows: batch.windows.filter(isKnown),
  };
}

export async function storeBatch(db: EntityManager, batch: UsageBatch): Promise<void> {
  const isNew = await queryRows(
    db,
    'INSERT INTO auth.usage_batches VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id',
    [batch.id, new Date()],
  );
  if (isNew.length === 0) return;
  const { records, windows } = await withoutDeleted(db, batch);
  for (const sql of [ADD_REQUESTS, ADD_DAYS, MARK_KEYS_USED]) {
    await queryRows(db, sql, [JSON.stringify(records)]);
  }
  await queryRows(db, SAVE_WINDOWS, [JSON.stringify(windows)]);
}
