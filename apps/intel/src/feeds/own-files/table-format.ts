import { csvCells } from '../../files/csv.js';
import { linesOf, type TextFile } from '../../files/text.js';
import { BadRecord } from '../../records/bad-record.js';
import type { IndicatorBatch, IndicatorRecord } from '../../records/sighting.js';
import { markingIn } from '../../records/tlp.js';
import type { FeedFormat, Origin, Skip } from '../common/feed-format.js';
import { indicatorBatches, NO_INDICATOR, toRecord } from '../common/indicator-parts.js';
import { holdsValues } from './columns.js';
import { layoutOf, type Table } from './layout.js';
import { RowReader } from './row-reader.js';
import { holdsValue, IN_COMMENT, isComment, skipValuesIn, valuesInLine } from './values.js';

/** Their lines can be nothing but links. */
const PROSE_FILE = /(^|\/)(readme|licen[cs]e|notice|changelog|authors|requirements)[^/]*$/i;

export const indicatorTable: FeedFormat = {
  name: 'Indicator list',
  recognises: (head, name) => !PROSE_FILE.test(name) && layoutOf(head) !== null,

  read(file, skip, origin) {
    const layout = layoutOf(file.head) as Table | 'list';
    if (layout !== 'list') return readTable(file, layout, skip, origin);
    return indicatorBatches(
      origin.source,
      linesOf(file.chunks),
      ({ text }) => readLine(text, skip, origin),
      skip,
    );
  },
};

/** A title, a comment or a footer may mark the whole file. */
function readRemark(line: string, skip: Skip, { mark }: Origin): void {
  mark(markingIn([line]));
  skipValuesIn(line, IN_COMMENT, skip);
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
  const tlp = markingIn([line]);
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
  const reader = new RowReader(file.head, skip, origin);
  return indicatorBatches(origin.source, rows, (cells) => reader.read(columns, cells), skip);
}
