import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { BadFile, cutShort } from './bad-file.js';
import { TailRecorder, MAX_RECORD_CHARS, recordTooLarge, type TextFile } from './text.js';

export const SEPARATORS = [',', ';', '\t', '|'];

/** A spreadsheet may put a title, a blank line or a `sep=` line above the header. */
const MAX_LINES_ABOVE_HEADER = 20;

export interface CsvHeader {
  separator: string;
  /** Counts from 1. */
  line: number;
  /** In lower case. */
  columns: string[];
  /** Allows comment lines, and a space after each separator. */
  loose?: boolean;
}

/** Finds the line near the top that names all of these columns, which are given in lower case. */
export function findHeader(head: string, wanted: string[]): CsvHeader | null {
  const lines = head.split(/\r\n|\r|\n/, MAX_LINES_ABOVE_HEADER + 1);
  for (const [index, line] of lines.entries()) {
    for (const separator of SEPARATORS) {
      const names = line.split(separator, 200);
      const columns = names.map((name) => name.replaceAll('"', '').trim().toLowerCase());
      if (wanted.every((name) => columns.includes(name))) {
        return { separator, line: index + 1, columns };
      }
    }
  }
  return null;
}

export type CsvRow = Record<string, string>;

/** Rows by column name. One with too few or too many cells goes to `onMisfit`. */
export async function* csvRows(
  file: TextFile,
  header: CsvHeader,
  onMisfit: (cells: string[]) => void,
): AsyncGenerator<CsvRow> {
  const chunks = new TailRecorder(file.chunks);
  const width = header.columns.findLastIndex(Boolean) + 1;
  let lastIsShort = false;
  for await (const cells of csvCells(chunks, header)) {
    lastIsShort = cells.length < width;
    if (lastIsShort || cells.slice(width).some(Boolean)) onMisfit(cells);
    else yield Object.fromEntries(header.columns.map((name, index) => [name, cells[index] ?? '']));
  }
  if (lastIsShort && !/[\r\n]$/.test(chunks.end)) throw cutShort();
}

/** The parser's own `from_line` miscounts comment lines that end in CRLF, and would lose a row. */
async function* below(chunks: AsyncIterable<string>, lines: number): AsyncGenerator<string> {
  const top = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\r(?!\\n)|\\n)){${lines}}`);
  let start: string | null = '';
  for await (const chunk of chunks) {
    if (start === null) {
      yield chunk;
    } else if (top.test((start += chunk))) {
      yield start.replace(top, '');
      start = null;
    }
  }
}

/** Passes the text on, and shows `onComment` the lines that the parser will drop. */
async function* noticingComments(
  chunks: AsyncIterable<string>,
  onComment?: (line: string) => void,
): AsyncGenerator<string> {
  if (!onComment) return void (yield* chunks);
  let unfinished = '';
  const notice = (text: string): void => text.match(/^[ \t]*#.*/gm)?.forEach(onComment);
  for await (const chunk of chunks) {
    const text = unfinished + chunk;
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    notice(text.slice(0, end));
    unfinished = text.slice(end);
    yield chunk;
  }
  notice(unfinished);
}

export interface CsvLayout extends Omit<CsvHeader, 'columns'> {
  /** Tells a line inside a cell that is really a row, which a stray quote has swallowed. */
  looksLikeRow?: (line: string) => boolean;
  onComment?: (line: string) => void;
}

function strayQuote(line: number): BadFile {
  return new BadFile(`its line ${line} opens a quote that is not closed`);
}

/** The cells of each row below the header. */
export async function* csvCells(
  chunks: AsyncIterable<string>,
  header: CsvLayout,
): AsyncGenerator<string[]> {
  const { looksLikeRow, onComment } = header;
  let lastLine = 0;
  const check = (cells: string[], { lines }: { lines: number }): string[] => {
    const inner = cells.flatMap((cell) =>
      /[\r\n]/.test(cell) ? cell.split(/\r\n|\r|\n/).slice(1) : [],
    );
    if (looksLikeRow && inner.some(looksLikeRow)) throw strayQuote(header.line + lastLine + 1);
    lastLine = lines;
    return cells;
  };
  const parser = parse({
    on_record: looksLikeRow && check,
    delimiter: header.separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    max_record_size: MAX_RECORD_CHARS,
    ...(header.loose && { comment: '#', comment_no_infix: true, ltrim: true }),
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  });
  try {
    yield* pipeline(
      Readable.from(noticingComments(below(chunks, header.line), onComment)),
      parser,
      () => undefined,
    ) as AsyncIterable<string[]>;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw recordTooLarge();
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') {
      if (!looksLikeRow) throw cutShort();
      throw new BadFile(
        `${cutShort().message}, or ${strayQuote(header.line + lastLine + 1).message}`,
      );
    }
    throw new BadFile(
      `it is corrupt: the CSV is broken near line ${Number(error.lines) + header.line}`,
    );
  }
}
