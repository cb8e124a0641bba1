// The same feed, saved and packed in the ways that people do, must give the same records.
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { importFiles } from '#intel-reader';
import { JsonSplitter } from '../../../../dist/apps/intel/src/files/json-splitter.js';
import {
  cveRecord,
  epssFeed,
  fileWith,
  kevCsv,
  kevEntry,
  kevFeed,
  zipOf,
} from '#testing/builders/feed-files.js';

async function read(content) {
  const records = [];
  const write = async (batch) => {
    records.push(...JSON.parse(batch.json).records);
    return { added: batch.records, changed: 0, unchanged: 0, removed: 0, skipped: {} };
  };
  for await (const report of importFiles([fileWith(content)], { sink: { write } })) {
    return { ...report, records };
  }
}

function tarOf(files) {
  const pack = tar.pack();
  for (const [name, content] of Object.entries(files)) pack.entry({ name }, content);
  pack.finalize();
  return buffer(pack);
}

const entries = [kevEntry('CVE-2024-1001'), kevEntry('CVE-2024-1002')];
const json = kevFeed('2024-04-01', entries);
const csv = kevCsv(entries);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const packed = await tarOf({ LICENSE: 'x'.repeat(900_000), 'data/kev.json.gz': gzipSync(json) });

describe('KEV reads the same', () => {
  test.each([
    ['with a byte order mark and CRLF', `\ufeff${json.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', utf16(json)],
    ['in big-endian UTF-16', utf16(json).swap16()],
    ['gzipped twice', gzipSync(gzipSync(json))],
    ['in a tar.gz beside other files', gzipSync(packed)],
    ['in a zip', zipOf(json)],
    ['as CSV', csv],
    ['as CSV with no last line break', csv.trimEnd()],
    [
      'as CSV with semicolons under a title',
      `Export of today\r\n\r\n${kevCsv(entries, ';')};;;\r\n`,
    ],
    ['as tab-separated UTF-16', utf16(kevCsv(entries, '\t'))],
    ['as CSV in Windows-1252', Buffer.from(csv.replaceAll('’', '\x92'), 'latin1')],
  ])('%s', async (_, content) => {
    const { records } = await read(content);
    expect(records).toHaveLength(2);
    expect(records).toEqual((await read(json)).records);
  });
});

test('CVE records read the same as lines and as an array', async () => {
  const records = [cveRecord('CVE-2024-1001'), cveRecord('CVE-2024-1002')];
  const [first, second] = records.map((record) => JSON.stringify(record));
  const lines = await read(`${first}\n{"broken": \n\n${second}`);
  expect(lines.counts).toMatchObject({ added: 2, skipped: { 'not valid JSON': 1 } });
  expect((await read(JSON.stringify(records, null, 2))).records).toEqual(lines.records);
});

const epss = epssFeed('2024-01-01', { 'CVE-2024-1001': 0.1, 'CVE-2024-1002': 0.2 });
const cve = JSON.stringify(cveRecord('CVE-2024-1001'));

test.each([
  ['CSV inside a quoted cell', csv.slice(0, -30), /cut short/],
  ['EPSS inside a row', epss.slice(0, -12), /cut short/],
  ['JSON lines inside a record', `${cve}\n${cve.slice(0, 90)}`, /cut short/],
  ['a tar', packed.subarray(0, 5000), /cut or corrupt tar/],
  ['a tar.gz', gzipSync(packed).subarray(0, 1100), /cut short/],
  ['a zip', zipOf(json).subarray(0, -30), /cut or corrupt zip/],
  ['a changed zip', zipOf(json).fill('7', 200, 201), /checksum/],
  ['a cut member', await tarOf({ 'a.json': json.slice(0, -9) }), /^in a\.json, it is cut short/],
  ['EPSS without its first line', epss.slice(epss.indexOf('\n')), /score_date/],
  [
    'dates that a spreadsheet rewrote',
    csv.replaceAll('2024-04-01', '4/1/2024'),
    /4\/1\/2024 could have the day or the month first/,
  ],
  ['KEV with a renamed column', csv.replace('cveID', 'Cve Id'), /not in a known feed format/],
  ['an empty catalogue', kevFeed('2024-04-01', []), /no entries/],
  ['a record over the limit', json.replace('Apply', 'x'.repeat(17 * 2 ** 20)), /over 16 MiB/],
])('%s is refused with the cause', async (_, content, cause) => {
  expect(await read(content)).toMatchObject({
    outcome: 'failed',
    reason: expect.stringMatching(cause),
    records: [],
  });
});

test('JSON splits the same wherever a chunk ends', () => {
  const items = [{ a: 'x\\', b: ['"],{', '\\"'] }, 'items', [[]], null];
  const text = JSON.stringify(
    { note: '"items": [', inner: { items: [0] }, items, after: [1] },
    null,
    1,
  );
  for (let size = 1; size < 12; size++) {
    const splitter = new JsonSplitter('items');
    const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
    expect(chunks.flatMap((chunk) => splitter.push(chunk)).map((item) => JSON.parse(item))).toEqual(
      items,
    );
    expect(JSON.parse(splitter.end())).toEqual({ ...JSON.parse(text), items: [] });
  }
});
