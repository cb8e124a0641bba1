import { type Options, stringify } from 'csv-stringify/sync';

export type CsvCell = string | number | boolean | null | undefined;

/** The library's `escape_formulas` misses a formula after blanks, which spreadsheets skip. */
const FORMULA = String.raw`[\t\r\n]|\s*[=+\-@＝＋－＠]`;
const FORMULA_START = new RegExp(`^(?=${FORMULA})`);
const GUARD = new RegExp(`^'(?=${FORMULA})`);

/** Puts an apostrophe before text that a spreadsheet would run. */
function withFormulaGuard(text: string): string {
  return text.replace(FORMULA_START, "'");
}

/** The text as it was before we wrote it, for a file of ours that is sent back. */
export function withoutFormulaGuard(text: string): string {
  return text.replace(GUARD, '');
}

/** Each item is guarded, as a spreadsheet that splits at semicolons makes a cell of each. */
export function csvList(items: string[]): string {
  return items.map(withFormulaGuard).join('; ');
}

const DIALECT: Options = {
  record_delimiter: 'windows',
  quoted_string: true,
  cast: { string: withFormulaGuard, boolean: String },
};

/** With no line end. */
export function csvLine(cells: CsvCell[]): string {
  return stringify([cells], { ...DIALECT, eof: false });
}

/** With a byte order mark, without which Excel misreads UTF-8. */
export function csvDocument(headings: string[], rows: CsvCell[][]): string {
  return stringify([headings, ...rows], { ...DIALECT, bom: true });
}
