import type { EntityManager } from 'typeorm';
import { ApiError } from '#contracts';
import { queryRows } from '#platform';

export interface Tagging {
  id: string;
  tag: string;
}

const LIMITS = { tags: 1000, perIndicator: 50, taggings: 500_000 };

const USAGE = `
  SELECT count(DISTINCT tag)::integer AS tags, count(*)::integer AS taggings, (
    SELECT coalesce(max(count), 0)::integer FROM (
      SELECT count(*) FROM intel.indicator_tags WHERE account_id = $1 GROUP BY indicator_id) counts
  ) AS "perIndicator"
  FROM intel.indicator_tags WHERE account_id = $1`;

/** Returns how many were new. Call it in the account's turn, which a limit then rolls back. */
export async function addTags(
  db: EntityManager,
  accountId: string,
  taggings: Tagging[],
): Promise<number> {
  if (taggings.length === 0) return 0;
  const added = await queryRows(
    db,
    `INSERT INTO intel.indicator_tags (account_id, indicator_id, tag)
     SELECT $1, * FROM json_to_recordset($2) AS given(id uuid, tag text)
     ON CONFLICT DO NOTHING RETURNING 1`,
    [accountId, JSON.stringify(taggings)],
  );
  const [usage = LIMITS] = await queryRows<typeof LIMITS>(db, USAGE, [accountId]);
  const isOver = (name: keyof typeof LIMITS): boolean => usage[name] > LIMITS[name];
  if (isOver('tags') || isOver('perIndicator') || isOver('taggings')) {
    throw new ApiError(
      'CONFLICT',
      `An account can have ${LIMITS.tags} tags, with ${LIMITS.perIndicator} on an indicator and ` +
        `${LIMITS.taggings} uses in all. Nothing was changed.`,
    );
  }
  return added.length;
}

/** By indicator id. One with no tags is left out. */
export async function tagsOn(
  db: EntityManager,
  accountId: string,
  ids: string[],
): Promise<Map<string, string[]>> {
  const rows = await queryRows<{ id: string; tags: string[] }>(
    db,
    `SELECT indicator_id AS id, array_agg(tag ORDER BY tag) AS tags FROM intel.indicator_tags
     WHERE account_id = $1 AND indicator_id = ANY($2) GROUP BY indicator_id`,
    [accountId, ids],
  );
  return new Map(rows.map(({ id, tags }) => [id, tags]));
}
