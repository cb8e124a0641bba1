import type { EntityManager } from 'typeorm';
import { ApiError, chunksOf, type TagCount } from '#contracts';
import { inSlices, queryRows, TO_THE_END } from '#platform';

/** Tags by the id of their indicator. */
export type Taggings = Map<string, Set<string>>;

const LIMITS = { tags: 1000, perIndicator: 50, taggings: 500_000 };
const TAGGINGS_PER_QUERY = 400;
const IDS_PER_QUERY = 200;

/** Runs a statement that adds or deletes taggings, keeps the counts in step, and returns how many. */
async function changeTags(
  db: EntityManager,
  sign: '+' | '-',
  statement: string,
  values: unknown[],
): Promise<number> {
  const sql = `
    WITH changed AS (${statement} RETURNING tag), counted AS (
      INSERT INTO intel.tag_counts AS stored SELECT $1, tag, ${sign}count(*) FROM changed GROUP BY tag
      ON CONFLICT (account_id, tag) DO UPDATE SET indicators = stored.indicators + excluded.indicators)
    SELECT count(*)::integer AS count FROM changed`;
  const [{ count } = { count: 0 }] = await queryRows<{ count: number }>(db, sql, values);
  if (sign === '-' && count > 0) {
    await queryRows(db, 'DELETE FROM intel.tag_counts WHERE account_id = $1 AND indicators = 0', [
      values[0],
    ]);
  }
  return count;
}

export function tagCounts(db: EntityManager, accountId: string): Promise<TagCount[]> {
  const sql =
    'SELECT tag, indicators FROM intel.tag_counts WHERE account_id = $1 AND indicators > 0 ORDER BY tag';
  return queryRows(db, sql, [accountId]);
}

/** The taggings that are not stored yet. Throws if they would exceed a limit, even after `removing`. */
export async function newTaggings(
  db: EntityManager,
  accountId: string,
  wanted: Taggings,
  removing: string[] = [],
): Promise<{ id: string; tag: string }[]> {
  const counts = new Map(
    (await tagCounts(db, accountId)).map(({ tag, indicators }) => [tag, indicators]),
  );
  const count = (tag: string, by: number): unknown => counts.set(tag, (counts.get(tag) ?? 0) + by);
  const fresh: { id: string; tag: string }[] = [];
  for await (const some of inSlices(chunksOf([...wanted], IDS_PER_QUERY))) {
    const stored = await tagsOn(
      db,
      accountId,
      some.map(([id]) => id),
    );
    for (const [id, tags] of some) {
      const before = stored.get(id) ?? [];
      const kept = before.filter((tag) => !removing.includes(tag));
      const added = [...tags].filter((tag) => !kept.includes(tag));
      if (kept.length + added.length > LIMITS.perIndicator) throw overLimit();
      for (const tag of before) if (!kept.includes(tag)) count(tag, -1);
      for (const tag of added) count(tag, 1);
      fresh.push(...added.map((tag) => ({ id, tag })));
    }
  }
  const uses = [...counts.values()].filter(Boolean);
  if (uses.length > LIMITS.tags || uses.reduce((a, b) => a + b, 0) > LIMITS.taggings)
    throw overLimit();
  return fresh;
}

function overLimit(): ApiError {
  return new ApiError(
    'CONFLICT',
    `An account can have ${LIMITS.tags} tags, with ${LIMITS.perIndicator} on an indicator and ` +
      `${LIMITS.taggings} uses in all. Nothing was changed.`,
  );
}

export async function addTags(
  db: EntityManager,
  accountId: string,
  taggings: { id: string; tag: string }[],
): Promise<void> {
  const insert = `
    INSERT INTO intel.indicator_tags (account_id, indicator_id, tag)
    SELECT $1, * FROM json_to_recordset($2) AS given(id uuid, tag text) ON CONFLICT DO NOTHING`;
  for await (const some of inSlices(chunksOf(taggings, TAGGINGS_PER_QUERY), TO_THE_END)) {
    await changeTags(db, '+', insert, [accountId, JSON.stringify(some)]);
  }
}

/** With no `tags`, all of theirs. Returns how many were taken off. */
export async function removeTags(
  db: EntityManager,
  accountId: string,
  ids: string[],
  tags?: string[],
): Promise<number> {
  const statement = `
    DELETE FROM intel.indicator_tags
    WHERE account_id = $1 AND indicator_id = ANY($2) AND ($3::text[] IS NULL OR tag = ANY($3))`;
  let removed = 0;
  for (const some of tags?.length === 0 ? [] : chunksOf(ids, IDS_PER_QUERY)) {
    removed += await changeTags(db, '-', statement, [accountId, some, tags ?? null]);
  }
  return removed;
}

/** Returns how many indicators had it. */
export async function removeTag(
  db: EntityManager,
  accountId: string,
  tag: string,
): Promise<number> {
  const statement = `
    DELETE FROM intel.indicator_tags WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM intel.indicator_tags WHERE account_id = $1 AND tag = $2 LIMIT 2000))`;
  for (let total = 0; ;) {
    const removed = await changeTags(db, '-', statement, [accountId, tag]);
    if (removed === 0) return total;
    total += removed;
  }
}

/** By indicator id. One with no tags is left out. */
export async function tagsOn(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<Map<string, string[]>> {
  // Id by id, because with stale statistics the planner would read all of the account's.
  const sql = `
    SELECT id, tags FROM unnest($2::uuid[]) id, LATERAL (
      SELECT json_agg(tag ORDER BY tag) AS tags FROM intel.indicator_tags
      WHERE account_id = $1 AND indicator_id = id) own
    WHERE tags IS NOT NULL`;
  const rows = await queryRows<{ id: string; tags: string[] }>(db, sql, [accountId, ids]);
  return new Map(rows.map(({ id, tags }) => [id, tags]));
}
