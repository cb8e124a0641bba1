import { BadFile } from '../../files/bad-file.js';
import { type CsvHeader, csvRows, findHeader } from '../../files/csv.js';
import { JsonArray } from '../../files/json.js';
import type { KevBatch } from '../../records/batch.js';
import type { ClaimRecord } from '../../records/claim.js';
import { cveIdOf, type Fields, fieldsOf, timeOf } from '../../records/field-readers.js';
import { DateReader } from '../common/dates.js';
import { type FeedFormat, readOrSkip, type Skip } from '../common/feed-format.js';
import { readKevEntry } from './entry.js';

/** The catalogue is stored in one transaction. It has under 2,000 entries. */
const MAX_ENTRIES = 10_000;

const CSV_COLUMNS = ['cveid', 'dateadded', 'vulnerabilityname'];

class Catalogue {
  private readonly records = new Map<string, ClaimRecord>();
  private readonly unreadable: string[] = [];
  private entries = 0;

  constructor(private readonly skip: Skip) {}

  add(entry: Fields): void {
    if (++this.entries > MAX_ENTRIES) throw new BadFile(`it has over ${MAX_ENTRIES} KEV entries`);
    const record = readOrSkip(() => readKevEntry(entry), this.skip);
    if (!record) this.keepStored([entry.cveid]);
    else if (this.records.has(record.cveId)) this.skip('listed twice');
    else this.records.set(record.cveId, record);
  }

  keepStored(possibleIds: unknown[]): void {
    this.unreadable.push(...possibleIds.flatMap((value) => cveIdOf(value) ?? []));
  }

  /** A CSV file has no envelope, so it counts as released on the day of its newest entry. */
  batches({ dateReleased, count }: Fields = {}): KevBatch[] {
    if (this.entries === 0) throw new BadFile('it is a KEV catalogue with no entries');
    const records = [...this.records.values()];
    const newestEntry = records
      .map(({ asOf }) => asOf)
      .sort()
      .at(-1);
    if (!newestEntry) return [];
    const releasedAt = timeOf(dateReleased) ?? newestEntry;
    const { unreadable } = this;
    const counted = count === records.length + unreadable.length;
    return [{ kind: 'kev', releasedAt, counted, unreadable, records }];
  }
}

export const kevJson: FeedFormat = {
  name: 'CISA KEV',

  recognises: (head) =>
    /^\s*\{/.test(head) &&
    /"catalogVersion"\s*:\s*"|"cveID"\s*:\s*"CVE-/.test(head) &&
    /"vulnerabilities"\s*:\s*\[/.test(head),

  async *read(file, skip) {
    const catalogue = new Catalogue(skip);
    const entries = new JsonArray(file, 'vulnerabilities');
    for await (const entry of entries) {
      const fields = Object.entries(fieldsOf(entry));
      catalogue.add(Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value])));
    }
    yield* catalogue.batches(fieldsOf(entries.envelope));
  },
};

export const kevCsv: FeedFormat = {
  name: 'CISA KEV',

  recognises: (head) => findHeader(head, CSV_COLUMNS) !== null,

  async *read(file, skip) {
    const catalogue = new Catalogue(skip);
    const header = findHeader(file.head, CSV_COLUMNS) as CsvHeader;
    const onMisfit = (cells: string[]): void => {
      skip('the wrong number of columns');
      catalogue.keepStored([cells[header.columns.indexOf('cveid')]]);
    };
    // A spreadsheet saves the dates in its own way.
    const dates = new DateReader(file.head);
    const read = (text?: string): string | null | undefined =>
      readOrSkip(
        () => dates.read(text),
        () => undefined,
      );
    for await (const row of csvRows(file, header, onMisfit)) {
      catalogue.add({ ...row, dateadded: read(row.dateadded), duedate: read(row.duedate) });
    }
    yield* catalogue.batches();
  },
};
