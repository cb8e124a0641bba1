export type CsvCell = string | number | boolean | null | undefined;

/** Which texts are put in quotes. Each export keeps the way in which it was released. */
export type CsvQuoting = 'all' | 'as needed';

/** Spreadsheets skip leading blanks, and some also take the full-width forms of these signs. */
const FORMULA = String.raw`[\t\r\n]|\s*[=+\-@＝＋－＠]`;

const FORMULA_STARTS: Record<CsvQuoting, RegExp> = {
  all: new RegExp(`^(?=${FORMULA})`),
  // Where texts are seldom quoted, some make a cell of each item of a list.
  'as needed': new RegExp(`(?<=^|; )(?=${FORMULA})`, 'g'),
};

const GUARD = new RegExp(`^'(?=${FORMULA})`);

/** The text as it was before we wrote it, for a file of ours that is sent back. */
export function withoutFormulaGuard(text: string): string {
  return text.replace(GUARD, '');
}

function cell(value: CsvCell, quoting: CsvQuoting): string {
  if (typeof value !== 'string') return String(value ?? '');
  const inert = value.replace(FORMULA_STARTS[quoting], "'");
  const isQuoted = quoting === 'all' || /[",;\t\r\n]/.test(inert);
  return isQuoted ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** With no line end. Text that a spreadsheet would run gets an apostrophe in front. */
export function csvLine(cells: CsvCell[], quoting: CsvQuoting = 'all'): string {
  return cells.map((value) => cell(value, quoting)).join(',');
}

/** With a byte order mark, without which Excel misreads UTF-8. */
export function csvDocument(headings: string[], rows: CsvCell[][]): string {
  return `\uFEFF${[headings, ...rows].map((row) => `${csvLine(row)}\r\n`).join('')}`;
}
