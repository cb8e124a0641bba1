// abuse.ch's exports: a banner of comments, a header that may be a comment too, and a footer.
import { BadFile } from '../../files/bad-file.js';
import { type CsvHeader, type CsvRow, csvRows, findHeader } from '../../files/csv.js';
import { TailRecorder, type TextFile } from '../../files/text.js';
import type { Skip } from './feed-format.js';

export function abuseHeader(head: string, columns: string[]): CsvHeader | null {
  return findHeader(head.slice(0, 5000).replace(/^"?# ?/gm, ''), columns);
}

/** Rows by column name, because abuse.ch adds columns in the middle. */
export async function* abuseRows(
  file: TextFile,
  columns: string[],
  skip: Skip,
): AsyncGenerator<CsvRow> {
  const header = abuseHeader(file.head, columns) as CsvHeader;
  let rows = 0;
  const onMisfit = (): void => {
    rows++;
    skip('the wrong number of columns');
  };
  const chunks = new TailRecorder(file.chunks);
  for await (const row of csvRows({ ...file, chunks }, { ...header, loose: true }, onMisfit)) {
    rows++;
    yield row;
  }
  const stated = /^# (?:END |Number of entries: )(\d+)/m.exec(chunks.end)?.[1];
  if (rows < Number(stated))
    throw new BadFile(`it has ${rows} of the ${stated} entries that it states`);
}
