import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Command } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';
import {
  cveRecord,
  epssFeed,
  fileWith,
  folderWith,
  kevCsv,
  kevEntry,
  kevFeed,
  nvdFeed,
  nvdRecord,
} from '#testing/builders/feed-files.js';

const product = useProduct({ services: ['intel'] });

const importAll = (...contents) => product.run('import', ...contents.map((text) => fileWith(text)));
const get = (id) => product.admin.get(`/api/v1/intel/threats/${id}`);
const threat = async (id) => (await get(id).expect(200)).body.data;
const everything = async () =>
  (await product.admin.get('/api/v1/intel/live', { limit: 1000 })).body;
const manyRecords = (year, count) =>
  Array.from({ length: count }, (_, index) => nvdRecord(`CVE-${year}-${10_000 + index}`));

describe('records', () => {
  test('a title is about the flaw, where the description first introduces the product', async () => {
    const text =
      'Shed is a planner for small gardens (SGs). Prior to 1.2, a plan can run commands. Upgrade.';
    const direct = { text: 'In the gate, there is a missing check. This could open it.' };
    await importAll(
      nvdFeed([nvdRecord('CVE-2021-7001', { text }), nvdRecord('CVE-2021-7002', direct)]),
    );
    expect((await threat('CVE-2021-7002')).title).toBe('In the gate, there is a missing check');
    expect((await threat('CVE-2021-7001')).title).toBe('Prior to 1.2, a plan can run commands');
  });

  test('a second import changes nothing', async () => {
    const folder = folderWith({
      'a.gz': gzipSync(nvdFeed(manyRecords(2001, 3))),
      'b.txt': epssFeed('2024-01-01', { 'CVE-2001-10000': 0.2 }),
    });
    const first = await product.run('import', folder);
    expect(first.stdout).toMatch(/a\.gz \(NVD\): 3 added, 0 changed, 0 unchanged, 0 skipped/);
    const before = await everything();
    const since = new Date().toISOString();

    const second = await product.run('import', folder);
    expect(second.stdout).toMatch(/a\.gz \(NVD\): 0 added, 0 changed, 3 unchanged, 0 skipped/);
    expect(second.stdout).toMatch(/b\.txt \(EPSS\): 0 added, 0 changed, 1 unchanged/);
    expect(await everything()).toEqual(before);
    const changed = await product.admin.get('/api/v1/intel/live', { changed_since: since });
    expect(changed.body.data.items).toEqual([]);
  });

  test('a list that was read before shows each later change', async () => {
    const id = 'CVE-2000-10000';
    const listed = async () => (await everything()).data.items.find((item) => item.id === id);
    await importAll(nvdFeed([nvdRecord(id, { text: 'First.' })]));
    expect(await listed()).toMatchObject({ title: 'First.', epss: null });

    const later = { text: 'Second.', lastModified: '2024-06-02T00:00:00.000' };
    await importAll(nvdFeed([nvdRecord(id, later), nvdRecord('CVE-2000-10001', later)]));
    expect(await listed()).toMatchObject({ title: 'Second.' });
    // The first changes only the row, and the last only its EPSS.
    await importAll(
      nvdFeed([
        nvdRecord(id, { ...later, text: 'Third.', lastModified: '2024-06-02T01:00:00.000' }),
      ]),
    );
    expect(await listed()).toMatchObject({ title: 'Third.' });
    for (const score of [0.00001, 0.000011]) {
      await importAll(epssFeed('2024-01-01', { [id]: score }));
      expect((await listed()).epss.score).toBe(score);
    }
  });

  test('the order of files does not matter', async () => {
    const filesFor = (id) => [
      epssFeed('2024-01-01', { [id]: 0.1 }),
      epssFeed('2024-02-01', { [id]: 0.05 }),
      nvdFeed([nvdRecord(id, { text: 'Old.', score: 5 })]),
      nvdFeed([nvdRecord(id, { text: 'New.', score: 9, lastModified: '2024-03-09T00:00:00' })]),
      JSON.stringify(cveRecord(id, { cna: { title: 'Titled' } }), null, 2),
    ];
    const { stdout } = await importAll(
      ...filesFor('CVE-2002-1000'),
      ...filesFor('CVE-2002-2000').reverse(),
    );
    expect(stdout).toContain('1 skipped: older than the stored copy');
    const forward = await threat('CVE-2002-1000');
    expect(forward).toMatchObject({ title: 'Titled', description: 'New.', epss: { score: 0.05 } });
    expect(await threat('CVE-2002-2000')).toEqual({ ...forward, id: 'CVE-2002-2000' });
  });

  test('words are found alike in the first record that has them and in later ones', async () => {
    const text = 'The Zürich daemons were overflowing, in Quux2.';
    const [first, later] = ['CVE-2002-3000', 'CVE-2002-4000'];
    await importAll(nvdFeed([nvdRecord(first, { text })]), nvdFeed([nvdRecord(later, { text })]));
    const q = 'zurich daemon overflows quux';
    const { body } = await product.admin.get('/api/v1/intel/search', { q });
    expect(body.data.items.map(({ id }) => id)).toEqual([later, first]);
  });

  test('a bad record is skipped and counted, and odd ones are taken', async () => {
    const { code, stdout } = await importAll(
      nvdFeed([
        nvdRecord('not-an-id'),
        nvdRecord('CVE-2003-1001', { published: 'soon' }),
        null,
        nvdRecord('CVE-2003-1002', { brandNew: { field: [1] }, metrics: 'odd', references: [7] }),
        nvdRecord('CVE-2003-1003', {
          text: `Nul \0, half \ud83d, quote \\" ], ${'x'.repeat(20_000)}`,
          cpe: `v\0:${'é'.repeat(3000)}`,
          references: [{ url: 'javascript:alert(1)' }, { url: 'https://example.com/\0' }],
        }),
      ]),
    );
    expect(code).toBe(0);
    expect(stdout).toContain('2 added, 0 changed, 0 unchanged, 3 skipped');
    expect(stdout).toContain('2 skipped: no valid CVE id');
    expect(stdout).toContain('1 skipped: no valid publication date');
    expect((await threat('CVE-2003-1002')).cvss).toBeNull();
    const odd = await threat('CVE-2003-1003');
    expect(odd.description).toMatch(/^Nul , half �, quote \\" \], x+…$/);
    expect(odd.references).toEqual(['https://example.com/']);
  });
});

describe('KEV', () => {
  const [kept, dropped, onlyInKev, later] = [1, 2, 3, 4].map((n) => kevEntry(`CVE-2004-100${n}`));
  const older = kevFeed('2024-04-02', [kept, dropped, onlyInKev]);
  const newer = kevFeed('2024-05-02', [{ ...kept, knownRansomwareCampaignUse: 'Known' }, later]);

  test('a newer catalogue replaces the one before, and an older one does not undo it', async () => {
    await importAll(nvdFeed([nvdRecord(dropped.cveID)]), older);
    expect((await threat(dropped.cveID)).cisa_kev).toBe(true);

    const { stdout } = await importAll(newer, older, kevCsv([kept, dropped]));
    expect(stdout).toContain('1 added, 1 changed, 0 unchanged, 0 skipped, 2 removed');
    expect(stdout).toContain('3 skipped: older than the stored catalogue');
    expect((await threat(kept.cveID)).known_ransomware_use).toBe(true);
    expect(await threat(dropped.cveID)).toMatchObject({ cisa_kev: false, threat_level: 'MEDIUM' });
    expect((await get(onlyInKev.cveID)).status).toBe(404);
  });

  test('an entry that cannot be read keeps its flag', async () => {
    const { stdout } = await importAll(kevFeed('2024-05-03', [kept, { ...later, dateAdded: '?' }]));
    expect(stdout).toContain('1 skipped: no valid dateAdded');
    expect((await threat(later.cveID)).cisa_kev).toBe(true);
  });

  test('a CSV file that was cut between rows is refused', async () => {
    const entries = manyRecords(2005, 30).map(({ id }) =>
      kevEntry(id, { dateAdded: '2024-06-01' }),
    );
    const { code, stderr } = await importAll(kevCsv(entries), kevCsv(entries.slice(0, 5)));
    expect(code).toBe(1);
    expect(stderr).toContain('lacks 25 entries of the stored KEV catalogue');
    expect((await threat(entries.at(-1).cveID)).cisa_kev).toBe(true);
  });
});

describe('bad files', () => {
  test('are each named with the cause, store nothing, and stop no other', async () => {
    const whole = nvdFeed(manyRecords(2006, 3000));
    const packed = gzipSync(whole);
    const damaged = Buffer.from(packed).fill(0, packed.length - 8, packed.length - 4);
    const causes = [
      ['cut.json', whole.slice(0, -200), 'it is cut short'],
      ['cut.gz', packed.subarray(0, -100), 'it is cut short'],
      ['damaged.gz', damaged, 'it is corrupt'],
      ['broken.json', whole.replace('"CVE-2006-12999",', '"CVE-2006-12999" '), 'it is corrupt'],
      ['page.json', '<!DOCTYPE html><title>Sign in</title>', 'it is a web page'],
      ['empty.json', '', 'it is empty'],
      ['other.json', '{"name": "a package"}', 'its content is not in a known feed format'],
    ];
    const paths = causes.map(([name, content]) => fileWith(content, name));
    const good = fileWith(nvdFeed([nvdRecord('CVE-2007-1000')]));

    const { code, stderr } = await product.run('import', ...paths, `${good}.missing`, good);
    expect(code).toBe(1);
    for (const [name, , cause] of causes) expect(stderr).toContain(`${name}: FAILED, as ${cause}`);
    expect(stderr).toContain('.missing: FAILED, as there is no such file');
    expect((await get('CVE-2006-10000')).status).toBe(404);
    expect((await get('CVE-2007-1000')).status).toBe(200);
  });

  test('in a folder, other files are listed as ignored and excluded ones are not read', async () => {
    const folder = folderWith({
      LICENSE: 'Anyone may use this.',
      'old/cut.json': nvdFeed([nvdRecord('CVE-2008-1000')]).slice(0, -9),
      'cves/1.json': JSON.stringify(cveRecord('CVE-2008-1001')),
      'cves/2.json': JSON.stringify(cveRecord('CVE-2008-1002')),
    });
    const { code, stdout } = await product.run('import', folder, '--exclude', '**/old/**');
    expect(code).toBe(0);
    expect(stdout).toMatch(/LICENSE: ignored/);
    expect(stdout).toMatch(/1\.json and 1 more of one record each \(CVE JSON 5\): 2 added/);
  });

  test('a folder without feeds is an error', async () => {
    const { code, stderr } = await product.run(
      'import',
      folderWith({ 'notes.md': '# Some notes' }),
    );
    expect([code, stderr.trim()]).toEqual([1, 'Nothing to import: no feed was found.']);
  });

  test('a malformed batch is refused by the route', async () => {
    const claim = { published: '2024-01-01', title: 'a\0' };
    const records = [{ cveId: 'CVE-2009-1000', asOf: '2024-01-01T00:00:00Z', claim }];
    const batch = { kind: 'claims', source: 'nvd', records };
    const { status, body } = await product.admin.post('/api/admin/import/batches', { batch });
    expect([status, body.errors[0].field]).toEqual([400, 'batch.records.0.claim.title']);
  });
});

test('an import that was killed can be run again, also with no server', async () => {
  await product.stop();
  const files = [nvdFeed(manyRecords(2010, 5)), nvdFeed(manyRecords(2011, 4000))].map((text) =>
    fileWith(text),
  );
  const killed = new Command(['import', ...files], product.env);
  await killed.printed(/5 added/);
  expect((await killed.stop('SIGKILL')).code).toBeNull();

  const { code, stdout } = await product.run('import', ...files);
  expect(code).toBe(0);
  const [, added, unchanged] = /(\d+) added, 0 changed, (\d+) unchanged.*\nFiles/.exec(stdout);
  expect(Number(added) + Number(unchanged)).toBe(4000);
  await product.start();
  expect((await threat('CVE-2011-13999')).threat_level).toBe('MEDIUM');
});
