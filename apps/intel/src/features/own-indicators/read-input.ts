import { Readable } from 'node:stream';
import {
  invalidField,
  MAX_PRIVATE_PER_REQUEST,
  type PrivateCounts,
  type PrivateIndicatorInput,
  type PrivateIndicatorsInput,
  shorten,
  storableText,
} from '#contracts';
import { inSlices, withoutFormulaGuard } from '#platform';
import { OWN_FILE_FORMATS } from '../../feeds/formats.js';
import type { Skip } from '../../feeds/common/feed-format.js';
import { linkTo, NO_INDICATOR, toRecord } from '../../feeds/common/indicator-parts.js';
import { BadFile } from '../../files/bad-file.js';
import { openText } from '../../files/text.js';
import { countSkipped, notesInto } from '../../records/import-counts.js';
import { type Marking, strictest } from '../../records/tlp.js';
import { readObservable } from '../../records/observable.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { PRIVATE_SOURCE } from '../../records/source-catalogue.js';

const SKIPPED_ROWS_SHOWN = 20;

/** A bad item refuses the request. A bad row of a file is counted and skipped, as in an import. */
export async function recordsIn(
  { indicators, csv }: PrivateIndicatorsInput,
  counts: PrivateCounts,
): Promise<IndicatorRecord[]> {
  if (!indicators && !csv) throw invalidField('indicators', 'is required, unless `csv` is given');
  const typed = (indicators ?? []).map(typedRecord);
  try {
    return [...typed, ...(csv ? await fileRecords(csv, counts) : [])];
  } catch (error) {
    throw error instanceof BadFile
      ? invalidField('csv', `cannot be read, as ${error.message}`)
      : error;
  }
}

function typedRecord(item: PrivateIndicatorInput, index: number): IndicatorRecord {
  const observable = readObservable(item.value);
  if (!observable) throw invalidField('indicators', `item ${index + 1} is ${NO_INDICATOR}`);
  const cves = linkTo('cve', item.cve);
  if (item.cve && cves.length === 0) {
    throw invalidField('indicators', `item ${index + 1} has a \`cve\` that is no CVE id`);
  }
  const { tags, confidence, tlp, note: title, expires_at: validUntil } = item;
  const links = [...cves, ...linkTo('malware', item.malware), ...linkTo('actor', item.group)];
  return toRecord(observable, { tags, confidence, tlp, title, validUntil, links });
}

/** In pieces, so that a file of too many rows is refused before all are read. */
function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += 65_536) yield bytes.subarray(at, at + 65_536);
}

/** The file may be a report of ours, which guards what a spreadsheet would run. */
function asTyped(record: IndicatorRecord): IndicatorRecord {
  const { title, tags } = record;
  return {
    ...record,
    title: title && withoutFormulaGuard(title),
    tags: tags?.map(withoutFormulaGuard),
  };
}

async function fileRecords(text: string, counts: PrivateCounts): Promise<IndicatorRecord[]> {
  const file = await openText(Readable.from(piecesOf(Buffer.from(storableText(text)))));
  const format = OWN_FILE_FORMATS.find((one) => one.recognises(file.head, ''));
  if (!format) throw new BadFile('most of its first rows hold no indicator');
  const records: IndicatorRecord[] = [];
  let skipped = 0;
  const checkSize = (): void => {
    if (records.length + skipped <= MAX_PRIVATE_PER_REQUEST) return;
    throw new BadFile(`it has over ${MAX_PRIVATE_PER_REQUEST} records`);
  };
  const skip: Skip = (reason, row) => {
    countSkipped(counts, reason);
    if (row && (counts.skipped_rows?.length ?? 0) < SKIPPED_ROWS_SHOWN)
      (counts.skipped_rows ??= []).push({ row: shorten(row, 200), reason });
    skipped++;
    checkSize();
  };
  let marking: Marking | undefined;
  const mark = (tlp?: Marking): void => void (marking = strictest([marking, tlp]));
  const origin = { name: '', source: PRIVATE_SOURCE, ...notesInto(counts), mark };
  for await (const batch of inSlices(format.read(file, skip, origin))) {
    if (batch.kind === 'indicators') records.push(...batch.records.map(asTyped));
    checkSize();
  }
  if (records.length > 0) {
    return records.map((record) => ({ ...record, tlp: strictest([record.tlp, marking]) }));
  }
  throw new BadFile(
    `it holds no indicator that is kept (${Object.keys(counts.skipped).join('; ')})`,
  );
}
