import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { EntityManager } from 'typeorm';
import { type Caller, chunksOf } from '#contracts';
import { inSlices, mapInSlices, queryPrepared } from '#platform';
import type { ScoringContext } from '../../store/scoring/scoring-context.js';
import { ITEM_COLUMNS, type ItemRow, seesFactors, threatItem } from './threat-views.js';

/** The transaction that last wrote a row of `intel.threats`, so any change gives a new value. */
export const VERSION_COLUMN = 'xmin::text AS version';

export interface VersionedRow {
  id: string;
  version: string;
}

/** About 7,000 items. */
const MAX_BYTES = 8_000_000;

/** `Buffer.from` would cut each item from a shared pool, and the item would keep all of that alive. */
const utf8 = new TextEncoder();

/** Small queries let other callers' queries run in between. */
const ROWS_PER_QUERY = 200;

const READ_ROWS = `SELECT ${ITEM_COLUMNS}, ${VERSION_COLUMN} FROM intel.threats WHERE id = ANY($1)`;

/**
 * The JSON of the list items that were shown lately. A key names all that its item is made from,
 * so none is ever stale. Stored in the rows, they would all need rewriting after each day's EPSS.
 */
@Injectable()
export class RenderedItems {
  private readonly items = new LRUCache<string, Uint8Array>({
    maxSize: MAX_BYTES,
    sizeCalculation: (json) => json.length,
  });

  constructor(private readonly db: EntityManager) {}

  /** One for each row, without triage or indicators. Null if a row has changed since it was read. */
  async of(
    rows: VersionedRow[],
    context: ScoringContext,
    caller: Caller,
  ): Promise<Uint8Array[] | null> {
    const shared = `${context.signature} ${seesFactors(caller)}`;
    const keyOf = ({ id, version }: VersionedRow): string => `${id} ${version} ${shared}`;
    const known = rows.map((row) => this.items.get(keyOf(row)));
    if (known.every((json) => json !== undefined)) return known;

    const made = new Map<string, Uint8Array>();
    const missing = rows.filter((_, at) => !known[at]).map(({ id }) => id);
    for await (const ids of inSlices(chunksOf(missing, ROWS_PER_QUERY))) {
      const found = await queryPrepared<ItemRow & VersionedRow>(this.db, READ_ROWS, [ids]);
      await mapInSlices(found, (row) => {
        const json = utf8.encode(JSON.stringify(threatItem(row, context, caller)));
        made.set(keyOf(row), json);
        this.items.set(keyOf(row), json);
      });
    }
    const all = rows.map((row, at) => known[at] ?? made.get(keyOf(row)));
    return all.every((json) => json !== undefined) ? all : null;
  }
}
