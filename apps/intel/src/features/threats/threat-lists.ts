import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  decodeCursor,
  type Indicator,
  type IntelPageQuery,
  overloaded,
  pageOf,
  type ThreatListReply,
  type TriageRecord,
  triageView,
} from '#contracts';
import { mapInSlices, oneAtATime, queryPrepared, queryRows, Serialised } from '#platform';
import { Time } from '../../records/claim.js';
import type { ThreatFilter } from '../../store/queries/threat-filter.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { IndicatorReads } from '../indicators/indicator-reads.js';
import { Watchlists } from '../watchlists/watchlists.service.js';
import { RenderedItems, VERSION_COLUMN, type VersionedRow } from './rendered-items.js';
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

type ListRow = VersionedRow & {
  triage: TriageRecord | null;
  position: unknown;
};

type WholeRow = ListRow & ItemRow;

type ListQuery = IntelPageQuery & { watchlist?: string; isFinal?: boolean };

const INDICATORS_SHOWN = 10;
const LONG_PAGE = 200;

/** A further attempt reads only the rows that changed, so it is quick and seldom fails again. */
const MAX_ATTEMPTS = 10;

/** The limit is part of a prepared statement, so only the usual ones get one. */
const COMMON_LIMITS = [20, 50, 100];

const START_OF_REPLY = Buffer.from('{"data":{"items":[');
const COMMA = Buffer.from(',');

@Injectable()
export class ThreatLists {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly indicators: IndicatorReads,
    private readonly watchlists: Watchlists,
    private readonly items: RenderedItems,
  ) {}

  async page(filter: ThreatFilter, order: Order, query: ListQuery): Promise<ThreatListReply> {
    return (await this.serialised(filter, order, query)).parse();
  }

  /** With `isFinal`, the page has no cursor to a next one. */
  serialised(
    filter: ThreatFilter,
    order: Order,
    query: ListQuery,
  ): Promise<Serialised<ThreatListReply>> {
    const read = (): Promise<Serialised<ThreatListReply>> => this.read(filter, order, query);
    return query.limit > LONG_PAGE ? oneAtATime('threats', read) : read();
  }

  private async read(
    filter: ThreatFilter,
    order: Order,
    query: ListQuery,
  ): Promise<Serialised<ThreatListReply>> {
    const { limit, isFinal } = query;
    // Later pages are seldom read twice, so one query for whole rows is quicker than keeping them.
    const readsWholeRows = Boolean(query.cursor) && limit <= LONG_PAGE;
    const columns = readsWholeRows ? ITEM_COLUMNS : `id, ${VERSION_COLUMN}`;
    const sql = await this.sqlOf(columns, filter, order, query);
    const run = filter.isPlain && COMMON_LIMITS.includes(limit) ? queryPrepared : queryRows;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const [found, context, named] = await Promise.all([
        run<ListRow>(this.db, sql, filter.values.all),
        this.contexts.current(this.db),
        filter.isDelayed ? undefined : this.indicators.namedCves(),
      ]);
      const { rows, nextCursor } = pageOf(found, limit, (last) => [last.position, last.id]);
      const items = readsWholeRows
        ? await mapInSlices(rows as WholeRow[], (row) =>
            Buffer.from(
              JSON.stringify(threatItem({ ...row, triage: null }, context, filter.caller)),
            ),
          )
        : await this.items.of(rows, context, filter.caller);
      if (!items) continue;
      const ids = rows.map(({ id }) => id).filter((id) => named?.has(id));
      const linked = await this.indicators.linkedToCves(ids, INDICATORS_SHOWN);
      const whole = rows.map((row, at) =>
        completed(items[at] as Uint8Array, row, linked.get(row.id)),
      );
      return replyOf(whole, isFinal ? null : nextCursor, context.newestAt);
    }
    throw overloaded();
  }

  /** It selects one row more than the limit, which shows whether there is a next page. */
  private async sqlOf(
    columns: string,
    filter: ThreatFilter,
    { key, type }: Order,
    { limit, cursor, watchlist }: ListQuery,
  ): Promise<string> {
    const after = decodeCursor(cursor, z.tuple([type, ThreatId]));
    if (after) {
      filter.wherePlain(`(${key}, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`);
    }
    if (watchlist) await this.watchlists.narrow(watchlist, { filter, key, limit: limit + 1 });
    return `
      SELECT ${columns}, ${triageColumn(filter)}, ${key} AS position
      FROM intel.threats WHERE score IS NOT NULL AND ${filter.sql}
      ORDER BY ${key} DESC, id DESC LIMIT ${limit + 1}`;
  }
}

/** Adds to an item's JSON the fields that differ by account, or that change without its row. */
function completed(item: Uint8Array, { triage }: ListRow, iocs: Indicator[] = []): Uint8Array {
  if (!triage && iocs.length === 0) return item;
  const added = { ...(triage && { triage: triageView(triage) }), ...(iocs.length > 0 && { iocs }) };
  return Buffer.concat([item.subarray(0, -1), Buffer.from(`,${JSON.stringify(added).slice(1)}`)]);
}

function replyOf(
  items: Uint8Array[],
  cursor: string | null,
  asOf: Date | null,
): Serialised<ThreatListReply> {
  const parts: Uint8Array[] = [START_OF_REPLY];
  for (const item of items) parts.push(...(parts.length > 1 ? [COMMA, item] : [item]));
  const end = `],"next_cursor":${JSON.stringify(cursor)}},"as_of":${JSON.stringify(asOf)}}`;
  return new Serialised(Buffer.concat([...parts, Buffer.from(end)]));
}
