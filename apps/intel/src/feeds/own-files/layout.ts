// Finds out from its first lines how a table or list of indicators is laid out.
import { parse } from 'csv-parse/sync';
import { SEPARATORS } from '../../files/csv.js';
import { couldBeFileName, type Mention, mentionsIn } from '../../records/extract-indicators.js';
import { readObservable } from '../../records/observable.js';
import { type Column, columnsNamed, holdsTypes, holdsValues } from './columns.js';
import { holdsValue, isComment, isListLine, isName } from './values.js';

export interface Table {
  separator: string;
  /** Rows start after this line. */
  line: number;
  columns: Column[];
}

const SAMPLE_LINES = 300;
const MAX_UNNAMED_COLUMNS = 6;
const MAX_LINES_ABOVE = 30;

/** Null unless most of its lines hold an indicator. */
export function layoutOf(head: string): Table | 'list' | null {
  if (/^\s*([<{]|\[\s*["{[\]])/.test(head) || head.includes('\0')) return null;
  const lines = head.split(/\r\n|\r|\n/, SAMPLE_LINES * 10).map((line) => line.slice(0, 10_000));
  const table = withHeader(lines);
  if (table) return table;
  const data = lines.filter((line) => !isComment(line)).slice(0, SAMPLE_LINES);
  if (isAboutCves(data)) return null;
  return withoutHeader(lines, data) ?? (mostly(data, isListLine) ? 'list' : null);
}

/** Such as a KEV file with a renamed column. Its links are advisories, and must not be blocked. */
function isAboutCves(lines: string[]): boolean {
  return lines.filter((line) => /^\W{0,3}CVE-\d{4}-\d/i.test(line)).length * 2 > lines.length;
}

/** Allows for a title or header line above the data rows. */
function mostly<Row>(rows: Row[], holdsOne: (row: Row) => unknown): boolean {
  const hits = rows.filter(holdsOne).length;
  return hits > 0 && hits * 2 >= rows.length - 2;
}

function cellsOf(line: string, separator: string): string[] {
  if (!line.includes('"')) return line.split(separator);
  try {
    return parse(line, { delimiter: separator, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return line.split(separator);
  }
}

function withHeader(lines: string[]): Table | null {
  const candidates = lines.slice(0, MAX_LINES_ABOVE).flatMap((text, index) =>
    SEPARATORS.flatMap((separator) => {
      const names = cellsOf(text.replace(/^#\s*/, ''), separator);
      const isHeader =
        names.length > 1 && columnsNamed(names).some(holdsValues) && !names.some(readObservable);
      return isHeader ? { separator, line: index + 1, names } : [];
    }),
  );
  const tables = candidates.map(({ separator, line, names }) => {
    const below = lines.slice(line).filter((text) => !isComment(text));
    const rows = below.slice(0, SAMPLE_LINES).map((text) => cellsOf(text, separator));
    return { separator, line, columns: columnsNamed(names, rows), rows };
  });
  const widest = tables
    .toSorted((a, b) => b.columns.length - a.columns.length)
    .find(({ columns, rows }) => fits(columns, rows));
  if (!widest) return null;
  // Of several tables, reading starts with the first.
  const first = tables.find(
    ({ separator, line, columns, rows }) =>
      separator === widest.separator && line < widest.line && fits(columns, rows.slice(0, 1)),
  );
  return first ?? widest;
}

function fits(columns: Column[], rows: string[][]): boolean {
  const holdsOne = (cells: string[]): boolean =>
    columns.some((column, at) => holdsValues(column) && holdsValue(cells[at] ?? ''));
  // With a column for the type, most rows may be of types that we do not keep.
  const isTyped =
    columns.some(({ role }) => role === 'type') &&
    columns.some((column) => holdsValues(column) && /^\W*(in|io|v|o|da)/i.test(column.name));
  return (
    rows.some((cells) => cells.length > 1) &&
    (isTyped ? rows.some(holdsOne) : mostly(rows, holdsOne))
  );
}

function withoutHeader(lines: string[], data: string[]): Table | null {
  // A comma in some of a list's URLs does not make it a table.
  if (data.length < 3 && data.some((line) => /^\w+:\/\/\S+[?=]\S+$/.test(line))) return null;
  for (const separator of SEPARATORS) {
    const rows = data.map((line) => cellsOf(line, separator));
    const width = Math.max(0, ...rows.map((cells) => cells.length));
    if (rows.filter((cells) => cells.length > 1).length * 2 <= rows.length || width > 1000)
      continue;
    const columns = unnamedColumns(rows, width);
    if (!columns.some(holdsValues)) continue;
    return { separator, line: lines.findIndex((line) => !isComment(line)), columns };
  }
  return null;
}

/** With no name to go by, the first must be near the start and all but full. Any table can have links. */
function unnamedColumns(rows: string[][], width: number): Column[] {
  const found = Array.from({ length: width }, (_, at) =>
    rows.flatMap((cells) => {
      const [first] = mentionsIn(cells[at] ?? '');
      return first?.observable && !/\p{L}/u.test(first.before) ? first : [];
    }),
  );
  const isFull = (values: Mention[]): boolean =>
    values.length > 0 && values.length >= 0.8 * (rows.length - 3);
  const hasHashes = found.some(
    (values) =>
      isFull(values) && values.every(({ observable }) => /^(md5|sha)/.test(observable?.type ?? '')),
  );
  const areFiles = (values: Mention[], at: number): boolean =>
    hasHashes &&
    (values.length < rows.filter((cells) => cells[at]?.trim()).length - 1 ||
      values.every(
        ({ observable, isDefanged }) => observable && !isDefanged && couldBeFileName(observable),
      )) &&
    values.every(({ observable }) => observable?.type === 'domain');
  const first = found.findIndex(
    (values, at) => at < MAX_UNNAMED_COLUMNS && isFull(values) && !areFiles(values, at),
  );
  return found.map((values, at) => {
    const isFurther =
      first >= 0 &&
      values.length > 0 &&
      !areFiles(values, at) &&
      (rows.length === 1 || !areSources(values));
    const otherRole = holdsTypes(rows.map((cells) => cells[at])) ? 'type' : undefined;
    return { name: `column ${at + 1}`, role: at === first || isFurther ? 'value' : otherRole };
  });
}

/** Beside a column of indicators, links are likely to be reports, and a recurring domain their author. */
function areSources(values: Mention[]): boolean {
  const names = values.flatMap(({ observable, isDefanged }) =>
    observable && isName(observable) && !isDefanged ? observable : [],
  );
  const isRecurring = new Set(names.map(({ value }) => value)).size * 2 <= names.length;
  return names.length > 0 && (isRecurring || names.some(({ type }) => type === 'url'));
}

/** In a table with a column of types, a row such as `url,n/a` would look like a header too. */
export function laterHeader(
  cells: string[],
  current: Column[],
  isAfterBreak: boolean,
): Column[] | null {
  if (cells.length < 2 || current.some(({ role }) => role === 'type')) return null;
  const columns = columnsNamed(cells);
  const isClear = isAfterBreak || columns.filter(({ role }) => role).length > 1;
  return isClear && columns.some(holdsValues) ? columns : null;
}

/** Such a file's lines can be nothing but links, which are no indicators. */
export function isProseFile(name: string): boolean {
  return /(^|\/)(readme|licen[cs]e|notice|changelog|authors|requirements)[^/]*$/i.test(name);
}
