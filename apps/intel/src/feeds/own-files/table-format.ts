import { csvCells } from '../../files/csv.js';
import { linesOf, type TextFile } from '../../files/text.js';
import { BadRecord } from '../../records/bad-record.js';
import { mentionsIn } from '../../records/extract-indicators.js';
import type { IndicatorBatch, IndicatorRecord } from '../../records/sighting.js';
import { markingIn, markingOfLine } from '../../records/tlp.js';
import type { FeedFormat, Origin, Skip } from '../common/feed-format.js';
import { indicatorBatches, NO_INDICATOR, toRecord } from '../common/indicator-parts.js';
import { type Column, holdsValues } from './columns.js';
import { isProseFile, laterHeader, layoutOf, type Table } from './layout.js';
import { RowReader } from './row-reader.js';
import { holdsValue, IN_COMMENT, isComment, skipValuesIn, valuesInLine } from './values.js';

export const indicatorTable: FeedFormat = {
  name: 'Indicator list',
  recognises: (head, name) => !isProseFile(name) && layoutOf(head) !== null,

  read(file, skip, origin) {
    const layout = layoutOf(file.head) as Table | 'list';
    if (layout !== 'list') return readTable(file, layout, skip, origin);
    let row = '';
    const skipRow: Skip = (reason) => skip(reason, row);
    const read = lineReader(skipRow, origin);
    return indicatorBatches(
      origin.source,
      linesOf(file.chunks),
      ({ text }) => read((row = text)),
      skipRow,
    );
  },
};

/** A title, a comment or a footer may mark the whole file. */
function readRemark(line: string, skip: Skip, { mark }: Origin): void {
  mark(markingOfLine(line));
  skipValuesIn(line, IN_COMMENT, skip);
}

/** A link that continues the sentence above it, as after "is published at", is part of that sentence. */
function lineReader(skip: Skip, origin: Origin): (line: string) => IndicatorRecord[] {
  let lead = '';
  return (line) => {
    const continued = isComment(line) ? line : lead + line;
    lead = / (at|on|in|from|see) ?$/.exec(line.slice(-10))?.[0].concat(' ') ?? '';
    return readLine(continued, skip, origin);
  };
}

function readLine(line: string, skip: Skip, origin: Origin): IndicatorRecord[] {
  if (isComment(line)) {
    readRemark(line, skip, origin);
    return [];
  }
  let isCounted = false;
  const values = valuesInLine(line, (reason) => {
    isCounted = true;
    skip(reason);
  });
  const tlp = markingOfLine(line);
  if (values.length === 0) origin.mark(tlp);
  if (values.length === 0 && !isCounted) throw new BadRecord(NO_INDICATOR);
  return values.map((value) => toRecord(value, { tlp }));
}

function readTable(
  file: TextFile,
  table: Table,
  skip: Skip,
  origin: Origin,
): AsyncIterable<IndicatorBatch> {
  const { separator, line, columns } = table;
  const above = file.head.split(/\r\n|\r|\n/, line);
  // A header is read cell by cell, or "tlp,red_team" would be a marking.
  origin.mark(markingIn(columns.map(({ name }) => name)));
  const isNamed = columns.some(({ name }, at) => name !== `column ${at + 1}`);
  for (const text of isNamed ? above.slice(0, -1) : above) readRemark(text, skip, origin);

  const looksLikeRow = (text: string): boolean => {
    const cells = text.split(separator);
    return (
      cells.length >= Math.min(columns.length, 3) &&
      columns.some((column, at) => holdsValues(column) && holdsValue(cells[at] ?? ''))
    );
  };
  const rows = csvCells(file.chunks, {
    separator,
    line,
    loose: true,
    looksLikeRow,
    onComment: (text) => readRemark(text, skip, origin),
  });
  let row: string[] = [];
  const skipRow: Skip = (reason) => skip(reason, row.join(separator));
  const read = rowsUnder(columns, file.head, skipRow, origin);
  return indicatorBatches(origin.source, rows, (cells) => read((row = cells)), skipRow);
}

/** A write-up has several tables, each with its own header, and lists between them. */
function rowsUnder(
  first: Column[],
  head: string,
  skip: Skip,
  origin: Origin,
): (cells: string[]) => IndicatorRecord[] {
  const [reader, readListed] = [new RowReader(head, skip, origin), lineReader(skip, origin)];
  let [columns, isAfterBreak] = [first, false];
  return (cells) => {
    const hasValue = cells.some((cell) => mentionsIn(cell).length > 0);
    const header = !hasValue && laterHeader(cells, columns, isAfterBreak);
    isAfterBreak = !hasValue;
    if (header) {
      columns = header;
      origin.mark(markingIn(cells));
      return [];
    }
    const [only = ''] = cells;
    const isListed = cells.length === 1 && !columns.slice(0, 1).some(holdsValues);
    return isListed ? readListed(only) : reader.read(columns, cells);
  };
}
