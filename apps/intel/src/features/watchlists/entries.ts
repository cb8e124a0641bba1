import { invalidField, MAX_WATCH_ENTRIES, type WatchlistInput } from '#contracts';
import { wordsOf } from '../../records/words.js';
import type { WatchEntry } from '../../store/entities/watchlist.entity.js';
import { readCsv } from './entries-csv.js';

const MAX_CELL_LENGTH = 200;

/** Merges the listed entries with the CSV's rows. `entries` is absent if the input has neither. */
export function entriesOf({ entries, csv }: WatchlistInput): {
  entries?: WatchEntry[];
  unusedColumns: string[];
} {
  const { rows = [], unusedColumns = [] } = csv === undefined ? {} : readCsv(csv);
  if (entries === undefined && csv === undefined) return { unusedColumns };
  const all = [
    ...(entries ?? []).map((entry, index) => checked(entry, 'entries', `item ${index + 1}`)),
    ...rows.map(({ entry, line }) => checked(entry, 'csv', `line ${line}`)),
  ];
  const distinct = [...new Map(all.map((entry) => [JSON.stringify(entry), entry])).values()];
  if (distinct.length <= MAX_WATCH_ENTRIES) return { entries: distinct, unusedColumns };
  throw invalidField('csv', `must have at most ${MAX_WATCH_ENTRIES} entries`);
}

function checked(entry: WatchEntry, field: string, place: string): WatchEntry {
  const problem = problemOf(entry);
  if (problem) throw invalidField(field, `${place} ${problem}`);
  const { vendor, product, ecosystem, package: name, version } = entry;
  return { vendor, product, ecosystem, package: name, version };
}

function problemOf(entry: WatchEntry): string | null {
  const { vendor, product, ecosystem, package: name, version } = entry;
  const isNamed = [vendor, product, name].some((text) => wordsOf(text ?? '').length > 0);
  if (!isNamed) return 'must name a vendor, a product or a package';
  if (Boolean(name) !== Boolean(ecosystem)) return 'must have both a package and its ecosystem';
  if (name && product) return 'must name a product or a package, not both';
  if (version && !name && !product) return 'has a version but no product';
  const isLong = Object.values(entry).some((text) => (text?.length ?? 0) > MAX_CELL_LENGTH);
  return isLong ? `has a value of over ${MAX_CELL_LENGTH} characters` : null;
}
