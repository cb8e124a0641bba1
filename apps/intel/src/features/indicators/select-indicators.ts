import type { EntityManager } from 'typeorm';
import { chunksOf } from '#contracts';
import { inSlices, queryRows } from '#platform';
import { ownIds } from './own-filter.js';
import type { IndicatorFilter } from './indicator-filter.js';
import { INDICATOR_COLUMNS } from '../../store/queries/indicators.js';
import type { StoredIndicator } from '../../store/entities/indicator.entity.js';

export const LAST_SEEN_FIRST = 'last_seen DESC, id DESC';
export type IndicatorOrder = typeof LAST_SEEN_FIRST | 'id' | 'changed_at';

const ROWS_PER_QUERY = 250;

export type Sorted = Pick<StoredIndicator, 'id' | 'lastSeen'>;
export const SORTED_COLUMNS = 'id, last_seen AS "lastSeen"';

export function lastSeenFirst(a: Sorted, b: Sorted): number {
  return b.lastSeen.getTime() - a.lastSeen.getTime() || (a.id < b.id ? 1 : -1);
}

/** Those of the ids that pass the filter. Id by id, or the planner may walk another index instead. */
export function rowsAmong<Row>(
  db: EntityManager,
  filter: IndicatorFilter,
  columns: string,
  ids: string[],
): Promise<Row[]> {
  const values = [...filter.values.all, ids];
  const sql = `
    SELECT ${columns} FROM unnest($${values.length}::uuid[]) WITH ORDINALITY AS wanted (uuid, place), LATERAL (
      SELECT * FROM ${filter.table} WHERE id = wanted.uuid OFFSET 0) indicators
    WHERE ${filter.sql} ORDER BY place`;
  return queryRows(db, sql, values);
}

export async function wholeRows(
  db: EntityManager,
  filter: IndicatorFilter,
  sorted: Sorted[],
): Promise<StoredIndicator[]> {
  const rows: StoredIndicator[] = [];
  for await (const some of inSlices(chunksOf(sorted, ROWS_PER_QUERY))) {
    rows.push(
      ...(await rowsAmong<StoredIndicator>(
        db,
        filter,
        INDICATOR_COLUMNS,
        some.map(({ id }) => id),
      )),
    );
  }
  return rows;
}

/** The first rows in an order. A long page is read in parts, between which other queries run. */
export async function selectIndicators(
  db: EntityManager,
  filter: IndicatorFilter,
  order: IndicatorOrder,
  limit: number,
): Promise<StoredIndicator[]> {
  if (filter.own) return wholeRows(db, filter, await firstOwn(db, filter, order, limit));
  const first = <Row>(columns: string): Promise<Row[]> =>
    queryRows(
      db,
      `SELECT ${columns} FROM ${filter.table} WHERE ${filter.sql} ORDER BY ${order} LIMIT ${limit}`,
      filter.values.all,
    );
  // A change between the parts would give a row a later time than TAXII's cursor may have.
  if (limit <= ROWS_PER_QUERY || order === 'changed_at') return first(INDICATOR_COLUMNS);
  return wholeRows(db, filter, await first(SORTED_COLUMNS));
}

async function firstOwn(
  db: EntityManager,
  filter: IndicatorFilter,
  order: IndicatorOrder,
  limit: number,
): Promise<Sorted[]> {
  let best: Sorted[] = [];
  for await (const ids of ownIds(db, filter)) {
    best.push(...(await rowsAmong<Sorted>(db, filter, SORTED_COLUMNS, ids)));
    if (order !== 'id') best = best.sort(lastSeenFirst).slice(0, limit);
    else if (best.length >= limit) break;
  }
  return best.slice(0, limit);
}
