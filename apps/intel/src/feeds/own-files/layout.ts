// Finds out from its first lines how a table or list of indicators is laid out.
import { parse } from 'csv-parse/sync';
import { SEPARATORS } from '../../files/csv.js';
import { type Observable, readObservable, refang } from '../../indicators/observable.js';
import { fieldName, observablesOf, valueFields } from './fields.js';

export interface Table {
  separator: string;
  /** Rows start after this line. */
  line: number;
  columns: string[];
  /** The columns that hold indicators. */
  holders: string[];
}

const SAMPLE_LINES = 300;
const MAX_UNNAMED_COLUMNS = 6;
const MAX_LINES_ABOVE = 30;

export function isComment(line: string): boolean {
  return /^\s*("?#|\/\/|;|!|$)/.test(line);
}

/** Takes a value alone, or with a bullet or a remark, or as a line of a hosts file. */
export function observableInLine(line: string): Observable | null {
  const words = refang(line)
    .replace(/^([-*•]|\d+[.)]|0\.0\.0\.0|127\.0\.0\.1)\s+(?=[^\s#])/, '')
    .split(/\s+/, 1);
  const word = (words[0] ?? '').replace(/[,;]+$/, '');
  return readObservable(word) ?? readObservable(word.split(/[,;#]/, 1)[0] ?? '');
}

/** Null unless most of its lines hold an indicator. */
export function layoutOf(head: string): Table | 'list' | null {
  if (/^\s*([<{]|\[\s*["{[\]])/.test(head) || head.includes('\0')) return null;
  const lines = head.split(/\r\n|\r|\n/, SAMPLE_LINES * 10).map((line) => line.slice(0, 10_000));
  const table = withHeader(lines);
  if (table) return table;
  const data = lines.filter((line) => !isComment(line)).slice(0, SAMPLE_LINES);
  if (isAboutCves(data)) return null;
  return withoutHeader(lines, data) ?? (mostly(data, observableInLine) ? 'list' : null);
}

/** Such as a KEV file with a renamed column. Its links are advisories, and must not be blocked. */
function isAboutCves(lines: string[]): boolean {
  return lines.filter((line) => /^\W{0,3}CVE-\d{4}-\d/i.test(line)).length * 2 > lines.length;
}

/** A title or a heading may stand above them. */
function mostly<Row>(rows: Row[], holdsOne: (row: Row) => unknown): boolean {
  const hits = rows.filter(holdsOne).length;
  return hits > 0 && hits * 2 >= rows.length - 2;
}

function cellsOf(line: string, separator: string): string[] {
  try {
    return parse(line, { delimiter: separator, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return line.split(separator);
  }
}

function withHeader(lines: string[]): Table | null {
  const candidates = lines.slice(0, MAX_LINES_ABOVE).flatMap((text, index) =>
    SEPARATORS.flatMap((separator): Table[] => {
      const cells = cellsOf(text.replace(/^#\s*/, ''), separator);
      const columns = cells.map(fieldName);
      const holders = valueFields(columns);
      const isHeader = holders.length > 0 && cells.length > 1 && !cells.some(readObservable);
      return isHeader ? [{ separator, line: index + 1, columns, holders }] : [];
    }),
  );
  const fits = ({ separator, line, columns, holders }: Table): boolean => {
    const below = lines.slice(line).filter((text) => !isComment(text));
    const rows = below.slice(0, SAMPLE_LINES).map((text) => cellsOf(text, separator));
    const holdsOne = (cells: string[]): boolean =>
      holders.some((name) => observablesOf(cells[columns.indexOf(name)]).length > 0);
    // With a column for the type, most rows may be of types that we do not keep.
    const isTyped =
      columns.some((name) => name.endsWith('type')) &&
      holders.length === 1 &&
      /^(i|v|o)/.test(holders[0] ?? '');
    return (
      rows.some((cells) => cells.length > 1) &&
      (isTyped ? rows.some(holdsOne) : mostly(rows, holdsOne))
    );
  };
  return candidates.sort((a, b) => b.columns.length - a.columns.length).find(fits) ?? null;
}

/** Takes the first column that holds indicators, and any further ones that hold hashes or addresses. */
function withoutHeader(lines: string[], data: string[]): Table | null {
  for (const separator of SEPARATORS) {
    const rows = data.map((line) => cellsOf(line, separator));
    const width = Math.max(0, ...rows.map((cells) => cells.length));
    // A comma in some of a list's URLs does not make it a table.
    const split = rows.filter((cells) => cells.length > 1);
    const isBareUrl = (line: string): boolean =>
      data.length < 3 && /^\w+:\/\/\S+[?=]\S+$/.test(line);
    if (split.length * 2 <= rows.length || width > 1000 || data.some(isBareUrl)) continue;
    const columns = Array.from({ length: width }, (_, index) => String(index));
    const typeAt = (cells: string[], column: string): string | undefined =>
      readObservable(cells[Number(column)] ?? '')?.type;
    // With no name to go by, a column must be near the start and all but full. Any table can have links.
    const full = columns.slice(0, MAX_UNNAMED_COLUMNS).filter((column) => {
      const hits = rows.filter((cells) => typeAt(cells, column)).length;
      return hits > 0 && hits >= 0.8 * (rows.length - 3);
    });
    // A later column of URLs is likely to be of references, and one of names of files.
    const isTaken = (column: string, index: number): boolean =>
      index === 0 ||
      rows.length === 1 ||
      !rows.some((cells) => ['url', 'domain'].includes(typeAt(cells, column) ?? ''));
    const holders = full.filter(isTaken);
    if (holders.length > 0)
      return { separator, line: lines.findIndex((line) => !isComment(line)), columns, holders };
  }
  return null;
}
