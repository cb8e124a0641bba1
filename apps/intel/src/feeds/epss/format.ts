import { BadFile } from '../../files/bad-file.js';
import { type CsvHeader, type CsvRow, csvRows, findHeader } from '../../files/csv.js';
import type { EpssBatch } from '../../records/batch.js';
import { cveIdOf, dayOf, required } from '../../records/field-readers.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';

const COLUMNS = ['cve', 'epss', 'percentile'];
const ROWS_AT_A_TIME = 1000;

/** FIRST's daily file. Other tables with these three columns among more are not taken for it. */
export const epssCsv: FeedFormat = {
  name: 'EPSS',

  recognises(head) {
    const header = findHeader(head, COLUMNS);
    return header !== null && (scoreDate(head) !== undefined || header.columns.length === 3);
  },

  async *read(file, skip) {
    const date = scoreDate(file.head);
    if (!date) throw new BadFile('it lacks the first line, with `score_date`, of an EPSS file');
    const header = findHeader(file.head, COLUMNS) as CsvHeader;
    const records: EpssBatch['records'] = [];
    for await (const row of csvRows(file, header, () => skip('the wrong number of columns'))) {
      const record = readOrSkip(() => readRow(row), skip);
      if (record) records.push(record);
      if (records.length === ROWS_AT_A_TIME)
        yield { kind: 'epss', date, records: records.splice(0) };
    }
    yield { kind: 'epss', date, records };
  },
};

function scoreDate(head: string): string | undefined {
  return dayOf(/score_date:(\d{4}-\d\d-\d\d)/.exec(head.slice(0, 2000))?.[1]);
}

function readRow(row: CsvRow): EpssBatch['records'][number] {
  const cveId = required(cveIdOf(row.cve), 'CVE id');
  return [cveId, required(chanceOf(row.epss), 'score'), chanceOf(row.percentile) ?? null];
}

/** A spreadsheet may have saved it with a decimal comma. */
function chanceOf(text = ''): number | undefined {
  const chance = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
  return chance >= 0 && chance <= 1 ? chance : undefined;
}
