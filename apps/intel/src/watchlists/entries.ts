import { parse } from 'csv-parse/sync';
import { invalidField, MAX_WATCH_ENTRIES, storableText, type WatchlistInput } from '#contracts';
import { wordsOf } from '../search/words.js';
import type { WatchEntry } from './watchlist.entity.js';

const COLUMNS: [keyof WatchEntry, RegExp][] = [
  ['vendor', /^(vendor|manufacturer|publisher)( ?(name|project))?$/],
  ['product', /^(product|software|application)( ?name)?$/],
  ['ecosystem', /^ecosystem$/],
  ['package', /^package( ?name)?$/],
  ['version', /^((installed|product) ?)?version$/],
];

const WITHOUT_HEADER = ['vendor', 'product', 'version'] as const;

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_LINES_ABOVE_HEADER = 20;
const MAX_CELL_LENGTH = 200;

/** Those that are typed in and those of the CSV, each once. Undefined if there is neither. */
export function entriesOf({ entries, csv }: WatchlistInput): WatchEntry[] | undefined {
  if (entries === undefined && csv === undefined) return undefined;
  const typed = (entries ?? []).map((entry, index) =>
    checked(entry, 'entries', `item ${index + 1}`),
  );
  const all = [...typed, ...(csv === undefined ? [] : readCsv(csv))];
  const distinct = [...new Map(all.map((entry) => [JSON.stringify(entry), entry])).values()];
  if (distinct.length <= MAX_WATCH_ENTRIES) return distinct;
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

function columnOf(cell: string): keyof WatchEntry | undefined {
  return COLUMNS.find(([, pattern]) => pattern.test(wordsOf(cell).join(' ')))?.[0];
}

/** The line that names the most columns, which may have a title above it. -1 if there is none. */
function headerIndex(lines: string[]): number {
  const columnsNamed = lines
    .slice(0, MAX_LINES_ABOVE_HEADER)
    .map((line) => line.split(/[,;\t|]/).filter(columnOf).length);
  const most = Math.max(...columnsNamed);
  return most > 0 ? columnsNamed.indexOf(most) : -1;
}

function commonestSeparator(line = ''): string | undefined {
  return SEPARATORS.toSorted((a, b) => line.split(b).length - line.split(a).length)[0];
}

function readCsv(text: string): WatchEntry[] {
  const lines = storableText(text)
    .replace(/^\ufeff/, '')
    .replace(/^sep=.$/m, '')
    .split(/\r\n|\r|\n/);
  const headerAt = headerIndex(lines);
  const linesAbove = Math.max(headerAt, 0);
  const first = lines[headerAt] ?? lines.find((line) => line.trim() && !line.startsWith('#'));
  const rows = parseRows(lines.slice(linesAbove).join('\n'), commonestSeparator(first));
  const columns = headerAt >= 0 ? (rows.shift()?.record ?? []).map(columnOf) : WITHOUT_HEADER;
  if (rows.length === 0) throw invalidField('csv', 'has no entries');
  return rows.map(({ record, info }) => {
    const cells = columns.flatMap((column, index) =>
      column && record[index] ? [[column, record[index]]] : [],
    );
    return checked(
      Object.fromEntries(cells) as WatchEntry,
      'csv',
      `line ${info.lines + linesAbove}`,
    );
  });
}

interface Row {
  record: string[];
  info: { lines: number };
}

function parseRows(text: string, delimiter?: string): Row[] {
  try {
    return parse(text, {
      delimiter,
      comment: '#',
      comment_no_infix: true,
      info: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
    }) as unknown as Row[];
  } catch {
    throw invalidField('csv', 'has a quote that is not closed');
  }
}
