// A search is ordered by priority, after the few CVEs that whoever typed it most likely means.
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { decodeCursor, encodeCursor, type SearchQuery, type ThreatListReply } from '#contracts';
import { queryRows } from '#platform';
import { HAS_NAME, nameTag } from '../../records/flaw-names.js';
import { BY_PRIORITY, type Order, ThreatId } from '../threats/threat-lists.js';

/** With more, the search is for a vendor or a kind of flaw, and not for one of them. */
const MAX_FAMOUS = 3;
const MAX_NAMED = 20;

/** Above any score, so that a cursor tells which part of the list it is in. */
const LEAD = 1000;
export const LEADING: Order = { ...BY_PRIORITY, key: `(score + ${LEAD})` };

const MATCHING = `
  SELECT id, search @@ $1::tsquery AS "isCalledSo" FROM intel.threats
  WHERE search @@ ($1::tsquery || ('${HAS_NAME}'::tsquery && to_tsquery('english', $2)))
    AND (search @@ $1::tsquery OR numnode(to_tsquery('english', $2)) > 0)
  ORDER BY 2 DESC, id LIMIT ${MAX_NAMED}`;

/** The CVEs that have this name, or else the few matches that have any. */
export async function namedMatches(db: EntityManager, words: string[]): Promise<string[]> {
  const found = await queryRows<{ id: string; isCalledSo: boolean }>(db, MATCHING, [
    `'${nameTag(words.join(' '))}'`,
    words.join(' & '),
  ]);
  const called = found.filter(({ isCalledSo }) => isCalledSo);
  const meant = called.length > 0 || found.length > MAX_FAMOUS ? called : found;
  return meant.map(({ id }) => id);
}

type Pager = (query: SearchQuery) => Promise<ThreatListReply>;

/** One list of the two. `lead` is in the order `LEADING`. */
export async function namedFirst(
  query: SearchQuery,
  lead: Pager,
  rest: Pager,
): Promise<ThreatListReply> {
  const [position = Infinity] = decodeCursor(query.cursor, z.tuple([z.number(), ThreatId])) ?? [];
  if (position < LEAD) return rest(query);
  const first = await lead(query);
  const { items, next_cursor } = first.data;
  if (next_cursor) return first;
  const room = query.limit - items.length;
  const more = await rest({ ...query, cursor: undefined, limit: Math.max(room, 1) });
  if (room > 0) return { ...more, data: { ...more.data, items: [...items, ...more.data.items] } };
  const last = more.data.items.length > 0 && items.at(-1);
  const next = last ? encodeCursor([last.priority_score + LEAD, last.id]) : null;
  return { ...first, data: { items, next_cursor: next } };
}
