import type { EntityManager } from 'typeorm';
import type { IndicatorReport, IndicatorType } from '#contracts';
import { tagsOn } from '../../store/queries/tags.js';
import type { IndicatorFilter } from '../indicators/indicator-filter.js';
import { ownIds } from '../indicators/own-filter.js';
import {
  lastSeenFirst,
  rowsAmong,
  type Sorted,
  SORTED_COLUMNS,
} from '../indicators/select-indicators.js';

const ROWS = 1000;

type Counted = Sorted & { type: IndicatorType; isPrivate: boolean };
const COUNTED_COLUMNS = `${SORTED_COLUMNS}, type, 'source:private' = ANY(keys) AS "isPrivate"`;

class Tally<Name extends string> {
  private readonly counts = new Map<Name, number>();

  add(names: Name[]): void {
    for (const name of names) this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
  }

  get commonestFirst(): [Name, number][] {
    return [...this.counts].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
  }
}

export async function countForReport(
  db: EntityManager,
  filter: IndicatorFilter,
  accountId: string,
): Promise<Omit<IndicatorReport, 'items'> & { latest: Sorted[] }> {
  const [types, tags] = [new Tally<IndicatorType>(), new Tally<string>()];
  const counts = { total: 0, private: 0 };
  let latest: Sorted[] = [];
  for await (const ids of ownIds(db, filter)) {
    const rows = await rowsAmong<Counted>(db, filter, COUNTED_COLUMNS, ids);
    const found = rows.map(({ id }) => id);
    counts.total += rows.length;
    counts.private += rows.filter(({ isPrivate }) => isPrivate).length;
    types.add(rows.map(({ type }) => type));
    tags.add([...(await tagsOn(db, accountId, found)).values()].flat());
    latest = [...latest, ...rows].sort(lastSeenFirst).slice(0, ROWS);
  }
  return {
    ...counts,
    by_type: types.commonestFirst.map(([type, indicators]) => ({ type, indicators })),
    by_tag: tags.commonestFirst.map(([tag, indicators]) => ({ tag, indicators })),
    latest,
  };
}
