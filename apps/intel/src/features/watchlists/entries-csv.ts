import { CsvError, parse } from 'csv-parse/sync';
import { invalidField, MAX_WATCH_ENTRIES, storableText } from '#contracts';
import { SEPARATORS } from '../../files/csv.js';
import { wordsOf } from '../../records/words.js';
import type { WatchEntry } from '../../store/entities/watchlist.entity.js';

type Field = keyof WatchEntry;

const COLUMNS: [Field, RegExp][] = [
  ['vendor', /^((software|app|application) ?)?(vendor|manufacturer|publisher)( ?(name|project))?$/],
  ['product', /^(product|software|application|app|program)( ?(name|title))?$/],
  ['ecosystem', /^ecosystem$/],
  ['package', /^package( ?name)?$/],
  ['version', /^((installed|product|display|software|app|application) ?)?version$/],
];
/** A `name` column is the product, unless there is a product column: then it is the host name. */
const PLAIN_NAME = /^(display ?)?name$/;
const WITHOUT_HEADER: Field[] = ['vendor', 'product', 'version'];
const MAX_LINES_ABOVE_HEADER = 20;
/** An inventory lists the same software for each computer. */
const MAX_ROWS = 20 * MAX_WATCH_ENTRIES;

export interface CsvEntries {
  rows: { entry: WatchEntry; line: number }[];
  unusedColumns: string[];
}

function fieldsNamedBy(cells: string[]): (Field | undefined)[] {
  const names = cells.map((cell) => wordsOf(cell).join(' '));
  const fields = names.map((name) => COLUMNS.find(([, pattern]) => pattern.test(name))?.[0]);
  const plain = names.findIndex((name) => PLAIN_NAME.test(name));
  if (plain >= 0 && !fields.includes('product') && !fields.includes('package')) {
    fields[plain] = fields.includes('ecosystem') ? 'package' : 'product';
  }
  return fields.map((field, at) => (fields.indexOf(field) === at ? field : undefined));
}

/** A product can be called Publisher, so one such cell makes a header only where no data has come. */
function headerIndex(lines: string[]): number {
  const rows = lines
    .slice(0, MAX_LINES_ABOVE_HEADER)
    .map((line) => line.split(/[,;\t|]/).filter((cell) => cell.trim()));
  const named = rows.map((cells) => fieldsNamedBy(cells).filter(Boolean));
  const most = Math.max(...named.map(({ length }) => length));
  const index = named.findIndex(({ length }) => length === most);
  if (most !== 1) return most > 1 ? index : -1;
  const cells = rows[index] ?? [];
  const isData =
    rows.slice(0, index).some(({ length }) => length > 1) ||
    cells.some((cell) => /^\W*v?\d/.test(cell)) ||
    /^\W*publisher\W*$/i.test(cells[1] ?? '');
  return isData ? -1 : index;
}

function commonestSeparator(line = ''): string | undefined {
  return SEPARATORS.toSorted((a, b) => line.split(b).length - line.split(a).length)[0];
}

export function readCsv(text: string): CsvEntries {
  const lines = storableText(text)
    .replace(/^\ufeff/, '')
    .replace(/^sep=.$/m, '')
    .split(/\r\n|\r|\n/);
  const headerAt = headerIndex(lines);
  const linesAbove = Math.max(headerAt, 0);
  const first = lines[headerAt] ?? lines.find((line) => line.trim() && !line.startsWith('#'));
  const records = parseRows(
    lines.slice(linesAbove).join('\n'),
    commonestSeparator(first),
    linesAbove,
  );
  const header = headerAt >= 0 ? records.shift()?.cells : undefined;
  const fields = header ? fieldsNamedBy(header) : WITHOUT_HEADER;
  if (records.length === 0) throw invalidField('csv', 'has no entries');

  const unused = new Set<string>();
  const rows = records.map(({ cells, line }) => {
    const entry: WatchEntry = {};
    for (const [at, cell] of cells.entries()) {
      const field = fields[at];
      if (cell && field) entry[field] = cell;
      else if (cell && unused.size < 100)
        unused.add(header?.[at]?.slice(0, 100) || `column ${at + 1}`);
    }
    return { entry, line };
  });
  return { rows, unusedColumns: [...unused] };
}

interface Row {
  cells: string[];
  line: number;
}

function parseRows(text: string, delimiter = ',', linesAbove = 0): Row[] {
  const rows: Row[] = [];
  const strayQuote = (): Error =>
    invalidField(
      'csv',
      `line ${(rows.at(-1)?.line ?? linesAbove) + 1} has a quote that is not closed`,
    );
  const take = (cells: string[], { lines }: { lines: number }): null => {
    const swallowed = cells.flatMap((cell) => cell.split('\n').slice(1));
    if (swallowed.some((line) => line.split(delimiter).length >= Math.max(cells.length, 2)))
      throw strayQuote();
    if (rows.push({ cells, line: lines + linesAbove }) > MAX_ROWS) {
      throw invalidField('csv', `must have at most ${MAX_ROWS} rows`);
    }
    return null;
  };
  try {
    parse(text, {
      delimiter,
      comment: '#',
      comment_no_infix: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      on_record: take,
    });
  } catch (error) {
    throw error instanceof CsvError ? strayQuote() : error;
  }
  return rows;
}
