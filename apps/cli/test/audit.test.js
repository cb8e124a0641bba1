import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { osvRecord, osvZip, rated } from '#testing/builders/advisories.js';
import { kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { Publisher, status, tagged } from '#testing/mocks/publisher.js';
import { runCommand } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';

function folderWith(files) {
  const folder = newFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === 'object' && !Buffer.isBuffer(content) ? JSON.stringify(content) : content,
    );
  }
  return folder;
}

const RECORDS = [
  osvRecord('PYSEC-1', ['PyPI', 'trellis'], '1.3.0', { aliases: ['CVE-2025-90001'] }),
  osvRecord('PYSEC-2', ['PyPI', 'trellis'], '1.4.0', rated('LOW')),
  osvRecord('PYSEC-3', ['PyPI', 'twine'], '2.1', { ...rated('HIGH'), related: ['CVE-2025-90001'] }),
  osvRecord('MAL-1', ['PyPI', 'weeds'], [{ introduced: '0' }]),
];
const KEV = kevFeed('2025-03-01', [kevEntry('CVE-2025-90001')]);
const FLAWED = { 'requirements.txt': 'twine==2.0\nTrellis==1.2.0\ngloves==3.0\n' };

let data;
beforeAll(() => void (data = folderWith({ 'PyPI/all.zip': osvZip(RECORDS), 'kev.json': KEV })));

async function audit(files, ...args) {
  const folder = folderWith(files);
  const given = args.map((arg) => (arg in files ? join(folder, arg) : arg));
  const result = await runCommand(['audit', folder, '--advisories', data, ...given], {
    BARTIZAN_CACHE_DIR: join(data, 'cache'),
  });
  return { ...result, report: args.includes('--format') && JSON.parse(result.stdout) };
}
const auditJson = (files, ...args) => audit(files, '--format', 'json', ...args);

describe('audit', () => {
  test('lists upgrades by priority, with malware and KEV first', async () => {
    const files = { 'requirements.txt': `${FLAWED['requirements.txt']}weeds==1.0` };
    const { code, report } = await auditJson(files, '--kev', join(data, 'kev.json'));
    expect([code, report.packages.length, report.not_checked]).toEqual([1, 4, []]);
    expect(report.upgrades).toMatchObject([
      {
        name: 'weeds',
        severity: 'CRITICAL',
        malware: true,
        action: expect.stringMatching(/Isolate.*rotate/),
      },
      {
        name: 'Trellis',
        upgrade_to: '1.4.0',
        fixes: ['CVE-2025-90001', 'PYSEC-2'],
        cisa_kev: true,
      },
      { name: 'twine', upgrade_to: '2.1', remaining: [] },
    ]);
    expect(report.findings[1]).toMatchObject({
      ecosystem: 'PyPI',
      version: '1.2.0',
      aliases: ['PYSEC-1'],
      severity: 'CRITICAL',
      line: 2,
    });
    const { stdout } = await audit(files, '--kev', join(data, 'kev.json'));
    expect(stdout).toMatch(
      /MALWARE +100 +weeds 1\.0[^]*Trellis 1\.2\.0 → 1\.4\.0[^]*PYSEC-3 is related to CVE-2025-90001/,
    );
  });

  test.each([
    ['a clean project', { 'requirements.txt': 'twine==2.1' }, 0, /0 flaws/],
    [
      'UTF-16 from PowerShell',
      { 'requirements.txt': Buffer.from('\ufefftwine==2.0\r\n', 'utf16le') },
      1,
      /twine 2\.0 → 2\.1/,
    ],
    [
      'a lockfile that Git ignores',
      { '.gitignore': '*.txt', 'requirements.txt': 'twine==2.0' },
      1,
      /twine/,
    ],
    [
      'a range with flaws',
      { 'requirements.txt': 'trellis~=1.3' },
      2,
      /in that range have 1 known flaw\./,
    ],
    ['a range past the flaws', { 'requirements.txt': 'twine>=2.1' }, 2, /version \(>=2\.1\)\.\n/],
    [
      'a flaw with no rating',
      { 'requirements.txt': 'trellis==1.2.0' },
      1,
      /MEDIUM\*[^]*MEDIUM is assumed/,
    ],
    ['an unpinned package', { 'requirements.txt': 'twine>=2' }, 2, /twine is not pinned/],
    [
      'an unreadable lockfile beside findings',
      { ...FLAWED, 'uv.lock': 'version = ' },
      2,
      /uv\.lock: It cannot be read/,
    ],
    [
      'an ecosystem with no advisories',
      { 'go.mod': 'module a\ngo 1.22.0' },
      2,
      /of Go, for which there are no advisories/,
    ],
    [
      'a manifest with no lockfile',
      { 'package.json': { dependencies: { a: '1' } } },
      2,
      /package\.json: It has no lockfile/,
    ],
    ['a folder with nothing to read', { 'README.md': '' }, 2, /There is no lockfile/],
  ])('%s', async (_, files, expected, said) => {
    const { code, output } = await audit(files);
    expect([code, output]).toEqual([expected, expect.stringMatching(said)]);
  });

  test('the last line counts the packages and files that were not checked', async () => {
    const { stdout } = await audit({
      'go.mod': 'module a\ngo 1.22.0\nrequire example.com/b v1.0.0\nrequire example.com/c v1.0.0',
      'requirements.txt': 'twine>=2\ngloves==3.0',
      'package.json': { dependencies: { a: '1' } },
    });
    expect(stdout).toMatch(
      /of 5 packages.*; 4 packages not checked; 1 file not checked in full\.$/m,
    );
  });

  test('--fail-on passes a milder flaw, but not one that nobody has rated', async () => {
    const failOn = async (line) =>
      (await audit({ 'requirements.txt': line }, '--fail-on', 'critical')).code;
    expect([await failOn('twine==2.0'), await failOn('trellis==1.2.0')]).toEqual([0, 2]);
  });

  test.each(['json', 'sarif'])('a baseline in %s leaves only new flaws', async (format) => {
    const baseline = (await audit(FLAWED, '--format', format)).stdout;
    expect((await audit({ ...FLAWED, baseline }, '--baseline', 'baseline')).code).toBe(0);
    const { code, report } = await auditJson(
      { 'requirements.txt': 'twine==2.0\nweeds==1', baseline },
      '--baseline',
      'baseline',
    );
    expect([code, report.upgrades.map(({ name }) => name)]).toEqual([1, ['weeds']]);
  });

  test('an ignore needs a reason and an expiry, and ends with it', async () => {
    const ignoring = (more) =>
      audit({
        'requirements.txt': 'twine==2.0\ngloves',
        '.bartizan-ignore.yaml': `ignore:\n- {unchecked: Gloves, reason: Ours, expires: 2999-01-01}\n- {id: pysec-3, ${more}}`,
      });
    expect((await ignoring('reason: Not called, expires: 2999-01-01')).code).toBe(0);
    expect(await ignoring('reason: Not called, expires: 2020-01-01')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('expired on 2020-01-01'),
    });
    expect(await ignoring('expires: 2999-01-01')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('entry 2 needs a `reason`'),
    });
  });

  test('an ignore file is about its own folder, and has real days', async () => {
    const ignores = (day) =>
      `- {id: PYSEC-3, reason: r, expires: ${day}}\n- {unchecked: web/package.json, reason: r, expires: ${day}}`;
    const project = {
      'requirements.txt': 'twine==2.0',
      'web/package.json': { dependencies: { a: '1' } },
    };
    const one = folderWith({ ...project, '.bartizan-ignore.yaml': ignores('2999-01-31') });
    const codeOf = async (...paths) =>
      (
        await runCommand(['audit', ...paths, '--advisories', data], {
          BARTIZAN_CACHE_DIR: join(data, 'cache'),
        })
      ).code;
    expect([await codeOf(one), await codeOf(one, folderWith(project))]).toEqual([0, 1]);
    const { stderr } = await audit({ ...project, '.bartizan-ignore.yaml': ignores('2999-02-31') });
    expect(stderr).toContain('needs `expires`');
  });

  test("another ecosystem's archive holds no advisories", async () => {
    const wrong = folderWith({ 'PyPI/all.zip': osvZip([osvRecord('GO-1', ['Go', 'a'], '1.0.0')]) });
    expect(await audit(FLAWED, '--advisories', wrong)).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('holds no advisory for PyPI'),
    });
  });

  test('OpenVEX clears what its newest statement on that package says is not affected', async () => {
    const statement = (name, product, status, timestamp) => ({
      vulnerability: { name },
      products: [product],
      status,
      timestamp,
    });
    const statements = [
      statement(
        'PYSEC-1',
        { '@id': 'pkg:oci/shop', subcomponents: [{ '@id': 'pkg:pypi/trellis@1.2.0' }] },
        'not_affected',
      ),
      statement('PYSEC-2', { '@id': 'pkg:pypi/trellis' }, 'affected', '2025-02-01T00:00:00Z'),
      statement('PYSEC-2', { '@id': 'pkg:pypi/trellis' }, 'not_affected', '2025-01-01T00:00:00Z'),
      ...['pkg:pypi/twine@1.9', 'pkg:deb/debian/curl@7.1', 'pkg:generic/a', ''].map((id) =>
        statement('PYSEC-3', { '@id': id }, 'not_affected'),
      ),
    ];
    const { report } = await auditJson({ ...FLAWED, vex: { statements } }, '--vex', 'vex');
    expect(report.suppressed.map(({ id }) => id)).toEqual(['CVE-2025-90001']);
  });

  test('its CycloneDX reads back as an SBOM, and as VEX once it has been analysed', async () => {
    const { report: bom } = await audit(FLAWED, '--format', 'cyclonedx');
    bom.vulnerabilities.find(({ id }) => id === 'PYSEC-3').analysis.state = 'not_affected';
    const { report } = await auditJson({ 'bom.json': bom }, '--vex', 'bom.json');
    expect([
      report.packages.length,
      report.findings.length,
      report.suppressed.map(({ id }) => id),
    ]).toEqual([3, 2, ['PYSEC-3']]);
  });
});

describe('its own copy of the advisories', () => {
  const mock = new Publisher();
  let cache;
  beforeAll(async () => {
    await mock.start();
    cache = newFolder();
    mock.serve('/osv/PyPI/all.zip', osvZip(RECORDS));
    mock.serve('/kev', tagged('"k"', KEV));
  });
  afterAll(() => mock.stop());

  async function run(offline = '0') {
    const from = mock.requests.length;
    const { code, stdout } = await runCommand(
      ['audit', folderWith(FLAWED), '--format', 'json', '--fail-on', 'none'],
      {
        BARTIZAN_OFFLINE: offline,
        BARTIZAN_CACHE_DIR: cache,
        BARTIZAN_FEED_OSV_URL: `${mock.url}/osv`,
        BARTIZAN_FEED_CISA_KEV_URL: `${mock.url}/kev`,
        BARTIZAN_FEED_EPSS_URL: `${mock.url}/epss`,
      },
    );
    const report = JSON.parse(stdout);
    const asked = mock.requests
      .slice(from)
      .flatMap(({ path }) => path.split('/osv/PyPI/')[1] ?? []);
    return { code, asked, ids: report.findings.map(({ id }) => id).sort(), report };
  }

  test('is not there at first when offline, and is then downloaded', async () => {
    expect(await run('1')).toMatchObject({ code: 2, asked: [] });
    expect(await run()).toMatchObject({
      code: 0,
      asked: ['all.zip'],
      ids: ['CVE-2025-90001', 'PYSEC-2', 'PYSEC-3'],
      report: { sources: { kev: '2025-03-01' } },
    });
  });

  test('is updated by fetching only what has changed', async () => {
    const modified = '2025-06-01T00:00:00Z';
    mock.serve(
      '/osv/PyPI/modified_id.csv',
      tagged('"1"', `${modified},PYSEC-4\n${modified},PYSEC-2\n2020-01-01T00:00:00Z,PYSEC-1\n`),
    );
    mock.serve(
      '/osv/PyPI/PYSEC-4.json',
      osvRecord('PYSEC-4', ['PyPI', 'gloves'], '4', { modified }),
    );
    mock.serve('/osv/PyPI/PYSEC-2.json', { ...RECORDS[1], modified, withdrawn: modified });
    const ids = ['CVE-2025-90001', 'PYSEC-3', 'PYSEC-4'];
    const first = await run();
    expect([first.asked.sort(), first.ids]).toEqual([
      ['PYSEC-2.json', 'PYSEC-4.json', 'modified_id.csv'],
      ids,
    ]);
    expect(await run()).toMatchObject({ asked: ['modified_id.csv'], ids });
  });

  test('is used while its publisher is down, and after a week no longer passes', async () => {
    mock.serve('/osv/PyPI/modified_id.csv', status(503));
    expect(await run()).toMatchObject({
      code: 0,
      report: { notes: expect.arrayContaining([expect.stringContaining('answered 503')]) },
    });
    const path = join(cache, 'osv/PyPI/state.json');
    writeFileSync(
      path,
      JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), checkedAt: 0 }),
    );
    expect(await run()).toMatchObject({
      code: 2,
      report: { not_checked: [{ reason: 'stale_advisories' }] },
    });
  });
});
