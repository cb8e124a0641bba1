import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  chunksOf,
  decodeCursor,
  type IntelPageQuery,
  pageOf,
  type ThreatListReply,
} from '#contracts';
import { inSlices, mapInSlices, oneAtATime, queryPrepared, queryRows } from '#platform';
import { Time } from '../../records/claim.js';
import type { ThreatFilter } from '../../store/queries/threat-filter.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { HAS_INDICATORS, IndicatorReads } from '../indicators/indicator-reads.js';
import { Watchlists } from '../watchlists/watchlists.service.js';
import { ITEM_COLUMNS, type ItemRow, threatItem } from './threat-views.js';
import { triageColumn } from './triage-filter.js';

/** Lists run from the highest value of `key` down, and then by id. */
export interface Order {
  key: string;
  type: z.ZodType<string | number>;
}

export const BY_PRIORITY: Order = { key: 'score', type: z.number() };
export const NEWEST_FIRST: Order = { key: 'published', type: Time };

type Ranked = { score: number; id: string };

/** `BY_PRIORITY`, for what is not in the database. */
export function byPriority(a: Ranked, b: Ranked): number {
  return b.score - a.score || (a.id === b.id ? 0 : a.id < b.id ? 1 : -1);
}

/** A page of a search can end at an advisory. */
export const ThreatId = z.string().regex(/^[A-Z]{2,20}-[\w:.-]{3,80}$/);

type ListRow = ItemRow & { hasIndicators: boolean; position: unknown };

const INDICATORS_SHOWN = 10;
const LONG_PAGE = 200;

/** The limit is part of a prepared statement, so only the usual ones get one. */
const COMMON_LIMITS = [20, 50, 100];

@Injectable()
export class ThreatLists {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly indicators: IndicatorReads,
    private readonly watchlists: Watchlists,
  ) {}

  page(
    filter: ThreatFilter,
    order: Order,
    query: IntelPageQuery & { watchlist?: string },
  ): Promise<ThreatListReply> {
    const read = (): Promise<ThreatListReply> => this.read(filter, order, query);
    return query.limit > LONG_PAGE ? oneAtATime('threats', read) : read();
  }

  private async read(
    filter: ThreatFilter,
    order: Order,
    { limit, cursor, watchlist }: IntelPageQuery & { watchlist?: string },
  ): Promise<ThreatListReply> {
    const after = decodeCursor(cursor, z.tuple([order.type, ThreatId]));
    if (after) {
      filter.wherePlain(
        `(${order.key}, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`,
      );
    }
    if (watchlist)
      await this.watchlists.narrow(watchlist, { filter, key: order.key, limit: limit + 1 });
    const [found, context] = await Promise.all([
      limit > LONG_PAGE ? this.rowsInParts(filter, order, limit) : this.rows(filter, order, limit),
      this.contexts.current(this.db),
    ]);
    const page = pageOf(found, limit, (last) => [last.position, last.id]);
    const ids = page.rows.filter((row) => row.hasIndicators).map(({ id }) => id);
    const linked = await this.indicators.linkedToCves(ids, INDICATORS_SHOWN);
    const items = await mapInSlices(page.rows, (row) => {
      const iocs = linked.get(row.id);
      const item = threatItem(row, context, filter.caller);
      return iocs?.length ? { ...item, iocs } : item;
    });
    return {
      data: { items, next_cursor: page.nextCursor },
      as_of: context.newestAt?.toISOString() ?? null,
    };
  }

  private rows(filter: ThreatFilter, order: Order, limit: number): Promise<ListRow[]> {
    const sql = `SELECT ${columnsOf(filter, order)} FROM intel.threats ${firstOf(filter, order, limit)}`;
    const query = filter.isPlain && COMMON_LIMITS.includes(limit) ? queryPrepared : queryRows;
    return query<ListRow>(this.db, sql, filter.values.all);
  }

  /** The ids first, and then their rows in parts, between which other callers' queries run. */
  private async rowsInParts(filter: ThreatFilter, order: Order, limit: number): Promise<ListRow[]> {
    const first = `SELECT id FROM intel.threats ${firstOf(filter, order, limit)}`;
    const ids = await queryRows<{ id: string }>(this.db, first, filter.values.all);
    const columns = columnsOf(filter, order);
    const sql = `
      SELECT ${columns} FROM (
        SELECT * FROM intel.threats WHERE id = ANY($${filter.values.all.length + 1}) OFFSET 0) threats
      ${firstOf(filter, order, limit)}`;
    const rows: ListRow[] = [];
    for await (const some of inSlices(chunksOf(ids, LONG_PAGE))) {
      rows.push(
        ...(await queryRows<ListRow>(this.db, sql, [
          ...filter.values.all,
          some.map(({ id }) => id),
        ])),
      );
    }
    return rows;
  }
}

function columnsOf(filter: ThreatFilter, order: Order): string {
  return `${ITEM_COLUMNS}, ${triageColumn(filter)}, ${order.key} AS position,
    ${filter.isDelayed ? 'false' : HAS_INDICATORS} AS "hasIndicators"`;
}

/** One more than the limit, which shows whether there is a next page. */
function firstOf(filter: ThreatFilter, order: Order, limit: number): string {
  return `WHERE score IS NOT NULL AND ${filter.sql} ORDER BY ${order.key} DESC, id DESC LIMIT ${limit + 1}`;
}
