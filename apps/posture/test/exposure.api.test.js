import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { CisoReport, ExposureReply } from '#contracts';
import { osvRecord, osvZip, rated } from '#testing/builders/advisories.js';
import { ASSETS, scan } from '#testing/builders/assets.js';
import { kevEntry, kevFeed, nvdFeed, nvdRecord } from '#testing/builders/feed-files.js';
import { runCommand } from '#testing/product/command.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, useProduct } from '#testing/product/product.js';
import { newFolder } from '#testing/scratch/scratch.js';

const product = useProduct({ services: ['posture', 'intel', 'orchestrator', 'redteam'] });
const load = importer(() => product.urls[0], ADMIN_KEY);
const loadRecords = (...records) => load(osvZip(records), 'all.zip');

const EXPOSURE = '/api/v1/intel/exposure';
const [EXPLOITED, WATCHED, BUNDLED] = ['CVE-2025-90001', 'CVE-2025-90002', 'CVE-2025-90003'];
const KEV = [
  kevEntry(EXPLOITED, { product: 'Trellis' }),
  kevEntry(WATCHED, { product: 'Mail Server' }),
  kevEntry(BUNDLED),
];
const FLAWED = 'trellis==1.2.0\ntwine==2.0\ngloves==3.0\n';

beforeAll(async () => {
  await load(kevFeed('2025-03-01', KEV));
  await loadRecords(
    osvRecord('PYSEC-2025-1', ['PyPI', 'trellis'], '1.3.0', {
      aliases: [EXPLOITED],
      summary: 'Code injection in trellis',
      details: 'A remote attacker can execute arbitrary code.',
    }),
    osvRecord('GHSA-aaaa-bbbb-cccc', ['PyPI', 'trellis'], '1.4.0', {
      aliases: ['CVE-2025-90010'],
      ...rated('CRITICAL'),
    }),
    osvRecord('PYSEC-2025-3', ['PyPI', 'twine'], '2.1', { related: [BUNDLED] }),
    osvRecord('MAL-2025-1', ['PyPI', 'weeds'], [{ introduced: '0' }]),
  );
});

const files = (content, path = 'requirements.txt', keep = undefined) => ({
  files: [{ path, content }],
  keep,
});

async function service(account, components = files(FLAWED), name = 'Shop') {
  const { body } = await account
    .post(`${ASSETS}/register`, { name, type: 'service', components })
    .expect(200);
  return { ...body, path: `${ASSETS}/${body.asset_id}` };
}

const exposure = async (account, query) =>
  ExposureReply.parse((await account.get(EXPOSURE, query).expect(200)).body).data;
const idsIn = async (account, query) => (await exposure(account, query)).items.map(({ id }) => id);
const report = async (account, name) =>
  (await account.get(`/api/orchestrator/god-mode/${name}`).expect(200)).body;
const triage = (account, asset, finding_id, change) =>
  account.patch(`${asset.path}/triage`, { finding_id, ...change }).expect(200);

describe('components', () => {
  test('a lockfile is matched at once, and a harmless addition leaves the score alone', async () => {
    const account = await product.account('PRO');
    const asset = await service(account);
    expect(asset).toMatchObject({
      endpoint: '',
      risk_level: 'CRITICAL',
      provisional: false,
    });
    expect(asset.components[1]).toEqual({
      ecosystem: 'PyPI',
      name: 'twine',
      version: '2.0',
      file: 'requirements.txt',
      line: 2,
    });
    const { body } = await account
      .patch(asset.path, { components: [...asset.components, 'torch==1.13.0'] })
      .expect(200);
    expect([body.security_score, body.components]).toEqual([
      asset.security_score,
      [...asset.components, { ecosystem: 'PyPI', name: 'torch', version: '1.13.0' }],
    ]);
    expect(new Set((await scan(account, asset)).findings.map(({ source }) => source))).toEqual(
      new Set(['components']),
    );
  });

  test.each([
    [['langchain 0.0.131'], 'an ecosystem and an exact version'],
    [['pkg:langchain'], 'not a package URL'],
    [files(''), 'it is empty'],
    [files('\n', 'go.mod'), 'it is empty'],
    [[{ ecosystem: 'PyPI', name: 'torch==1.13.0' }], 'more than a name'],
    ['a==1\nlangchain 0.0.131', 'line 2'],
    [files('a==1\n<<<<<<< HEAD\n'), 'merge conflict on line 2'],
    [files('-r base.txt'), 'includes base.txt'],
    [files('{"dependencies": {"a": "1"}}', 'package.json'), 'no lockfile'],
    [files('{"lockfileVersion": 3, "pack', 'package-lock.json'), 'cut short'],
  ])('%j is refused, and loses nothing', async (components, cause) => {
    const account = await product.account('PRO');
    const asset = await service(account);
    expect((await account.patch(asset.path, { components }).expect(400)).body.message).toContain(
      cause,
    );
    expect((await account.get(asset.path)).body.components).toEqual(asset.components);
  });

  test.each([
    [
      'no-transitives',
      files(
        '<project><dependencies><dependency><groupId>a</groupId><artifactId>b</artifactId><version>1</version></dependency></dependencies></project>',
        'pom.xml',
      ),
    ],
    ['no-version', files('module a\ngo 1.26\n', 'go.mod')],
    [
      'no-lockfile',
      {
        files: [
          ...files('a==1').files,
          ...files('[project]\ndependencies = ["b"]', 'pyproject.toml').files,
        ],
      },
    ],
  ])('what a file leaves unknown is not clean: %s', async (gap, components) => {
    await loadRecords(
      osvRecord('GO-1', ['Go', 'other'], '1.0.0'),
      osvRecord('MVN-1', ['Maven', 'c:d'], '1'),
    );
    const account = await product.account('PRO');
    const asset = await service(account, components);
    await account.patch(asset.path, { components: asset.components }).expect(200);
    expect(await scan(account, asset)).toMatchObject({
      provisional: true,
      findings: [{ id: `components-${gap}` }],
    });
    expect((await exposure(account)).coverage.unchecked_components).toBe(1);
  });

  test('`keep` says which components a new file leaves', async () => {
    const account = await product.account('PRO');
    const asset = await service(account, ['pkg:pypi/typed@1', 'pkg:pypi/a@0']);
    const namesAfter = async (components) =>
      (await account.patch(asset.path, { components }).expect(200)).body.components.map(
        ({ name, version }) => name + version,
      );
    expect(await namesAfter(files('a==1', 'one.txt', 'listed'))).toEqual(['a1', 'typed1']);
    const base64 = Buffer.from('\ufeffb==1\r\n', 'utf16le').toString('base64');
    expect(await namesAfter({ files: [{ path: 'two.txt', base64 }], keep: 'other_files' })).toEqual(
      ['b1', 'a1', 'typed1'],
    );
    expect(await namesAfter(files('c==1'))).toEqual(['c1']);
  });

  test('a finding says that its severity is assumed, until a source rates it', async () => {
    const record = (more) => osvRecord('PYSEC-2025-77', ['PyPI', 'riddle'], '2.0', more);
    await loadRecords(record());
    const account = await product.account('PRO');
    const asset = await service(account, files('riddle==1.0'));
    const rows = async () => {
      await exposure(account);
      const { findings } = (await account.get('/api/ai-security/findings').expect(200)).body;
      return [...findings, ...(await report(account, 'aspm')).open_risks];
    };
    const assumed = { severity: 'MEDIUM', provisional: true };
    expect(await rows()).toMatchObject([assumed, assumed]);
    expect(asset.score_deductions.at(-1).reason).toContain('MEDIUM assumed');

    await loadRecords(record({ ...rated('MODERATE'), modified: '2026-01-01T00:00:00Z' }));
    const known = { severity: 'MEDIUM', provisional: false };
    await expect.poll(rows, { timeout: 10_000 }).toMatchObject([known, known]);
  });

  test('a service with no endpoint cannot be red-teamed, and one with no components is unknown', async () => {
    const account = await product.account('ENTERPRISE');
    const asset = await service(account, null);
    expect(await scan(account, asset)).toMatchObject({ provisional: true, risk_level: 'MEDIUM' });
    await account
      .post('/api/ai-security/redteam/engage', { target_asset_id: asset.asset_id })
      .expect(409);
    await account.post(`${asset.path}/verify`, {}).expect(409);
    await account.patch(asset.path, { type: 'agent' }).expect(400);
    expect(await exposure(account)).toMatchObject({
      items: [],
      provisional: true,
      coverage: { assets_without_components: 1 },
    });
  });

  test('`audit --upload` sends a project, and nothing if a file is unreadable', async () => {
    const account = await product.account('PRO');
    const [asset, folder] = [await service(account, null), newFolder()];
    const env = {
      BARTIZAN_URL: product.urls[0],
      BARTIZAN_API_KEY: (await product.key(account)).key,
      BARTIZAN_CACHE_DIR: folder,
    };
    writeFileSync(join(folder, 'requirements.txt'), 'twine==2.0');
    await runCommand(['audit', folder, '--upload', 'Shop'], env);
    expect(await idsIn(account)).toEqual(['PYSEC-2025-3']);
    writeFileSync(join(folder, 'mix.lock'), '%{}');
    expect((await runCommand(['audit', folder, '--upload', 'Shop'], env)).stderr).toMatch(
      /Uploaded 1 package .*provisional/,
    );
    expect((await exposure(account)).coverage.unchecked_components).toBe(1);
    writeFileSync(join(folder, 'requirements.txt'), '<<<<<<< HEAD\n');
    expect((await runCommand(['audit', folder, '--upload', asset.asset_id], env)).stderr).toContain(
      'Nothing was uploaded',
    );
    expect(await idsIn(account)).toEqual(['PYSEC-2025-3']);
  });
});

describe('exposure', () => {
  test('lists open flaws by priority, with watched products, and pages through them', async () => {
    const account = await product.account('PRO');
    await service(account, files(`${FLAWED}weeds==1\nloose>=1`));
    await account.post('/api/v1/intel/watchlists', {
      name: 'Ours',
      entries: [{ product: 'Mail Server' }, { product: 'Trellis' }],
    });
    const { items, ...rest } = await exposure(account);
    expect(items.map(({ id, basis }) => [id, basis]).sort()).toEqual([
      [EXPLOITED, 'component'],
      [WATCHED, 'watchlist'],
      ['CVE-2025-90010', 'component'],
      ['MAL-2025-1', 'component'],
      ['PYSEC-2025-3', 'component'],
    ]);
    expect(items.map((item) => item.priority_score)).toEqual(
      items.map((item) => item.priority_score).sort((a, b) => b - a),
    );
    expect(items[0]).toMatchObject({ malware: true, severity: 'CRITICAL' });
    expect(items.find(({ id }) => id === EXPLOITED)).toMatchObject({
      fixed_versions: ['1.3.0'],
      assets: [{ name: 'Shop', package: { name: 'trellis', line: 1 } }],
    });
    expect(items.find(({ id }) => id === 'PYSEC-2025-3')).toMatchObject({
      provisional: true,
      related: [{ id: BUNDLED, cisa_kev: true }],
    });
    expect(rest).toMatchObject({
      open_flaws: 4,
      provisional: true,
      coverage: { unchecked_components: 1 },
    });
    for (const [group, expected] of [
      ['flaw', items.map(({ id }) => id)],
      ['upgrade', ['weeds', 'trellis', 'twine']],
    ]) {
      const paged = [];
      for (let cursor; cursor !== null;) {
        const page = await exposure(account, { limit: 1, cursor, group });
        paged.push(...page.items.map(({ id, name }) => id ?? name));
        cursor = page.next_cursor;
      }
      expect(paged).toEqual(expected);
    }
  });

  test('follows the triage of findings and of threats, in the list, the CSV and the VEX', async () => {
    const account = await product.account('PRO');
    const [one, two] = [await service(account), await service(account, files(FLAWED), '=Till')];
    const [finding, due_at] = [`${EXPLOITED}:trellis@1.2.0`, '2020-01-01T00:00:00.000Z'];
    await triage(account, one, finding, { status: 'not_affected' });
    await triage(account, two, finding, { owner: 'me', due_at });
    const assigned = { owner: { email: account.email }, due_at, overdue: true };
    expect((await exposure(account)).items[0]).toMatchObject({
      id: EXPLOITED,
      asset_count: 1,
      ...assigned,
    });
    expect((await exposure(account, { group: 'upgrade' })).items[0]).toMatchObject({
      upgrade_to: '1.4.0',
      asset_count: 2,
      overdue: true,
    });
    expect(await idsIn(account, { asset_id: one.asset_id })).not.toContain(EXPLOITED);

    const rows = parse((await account.get(EXPOSURE, { format: 'csv' })).text, {
      columns: true,
      bom: true,
    });
    expect([rows.length, rows[0]]).toMatchObject([
      5,
      { id: EXPLOITED, asset: "'=Till", fixed_version: '1.3.0', owner: account.email },
    ]);
    const stateIn = async (query) =>
      (await account.get(EXPOSURE, { format: 'vex', ...query })).body.vulnerabilities[0].analysis
        .state;
    expect([await stateIn({}), await stateIn({ asset_id: one.asset_id })]).toEqual([
      'in_triage',
      'not_affected',
    ]);

    await triage(account, two, finding, { status: 'not_affected' });
    await account
      .patch('/api/v1/intel/threats/CVE-2025-90010/triage', { status: 'not_affected' })
      .expect(200);
    expect(await idsIn(account)).toEqual(['PYSEC-2025-3']);
  });

  test('`fixed` hides no flaw that an asset is seen to have', async () => {
    const account = await product.account('PRO');
    await account
      .patch(`/api/v1/intel/threats/${EXPLOITED}/triage`, { status: 'fixed' })
      .expect(200);
    const asset = await service(account);
    expect((await exposure(account)).items[0]).toMatchObject({
      id: EXPLOITED,
      assets: [{ status: 'open' }],
    });
    const { body: vex } = await account.get(EXPOSURE, { format: 'vex' });
    expect(vex.vulnerabilities[0]).toMatchObject({
      id: EXPLOITED,
      analysis: { state: 'in_triage' },
    });
    expect(await report(account, 'ciso')).toMatchObject({
      exposure: { exploited: 1 },
      cisa_kev_entries: [{ id: EXPLOITED }],
    });

    await triage(account, asset, `${EXPLOITED}:trellis@1.2.0`, { status: 'fixed' });
    expect(await idsIn(account)).not.toContain(EXPLOITED);
    const { body } = await account.patch(asset.path, { components: files(FLAWED) }).expect(200);
    expect([body.security_score, (await idsIn(account))[0]]).toEqual([
      asset.security_score,
      EXPLOITED,
    ]);
  });

  test('a row has an owner or a due date only if all of its open findings have it', async () => {
    const account = await product.account('PRO');
    const [one, two] = [await service(account), await service(account, files(FLAWED), 'Till')];
    const [soon, later] = ['2020-01-01T00:00:00.000Z', '2999-01-01T00:00:00.000Z'];
    const assign = (asset, id, due_at) =>
      triage(account, asset, `${id}:trellis@1.2.0`, { owner: 'me', due_at });
    const first = async (group) => (await exposure(account, { group })).items[0];
    const owner = { email: account.email };
    const mixed = { owner: null, due_at: null, overdue: true, varies: ['owner', 'due_at'] };
    expect(await first('upgrade')).toMatchObject({ owner: null, overdue: false, varies: [] });

    await assign(one, EXPLOITED, soon);
    expect([await first('flaw'), await first('upgrade')]).toMatchObject([mixed, mixed]);
    await assign(two, EXPLOITED, soon);
    expect(await first('flaw')).toMatchObject({ owner, due_at: soon, varies: [] });
    expect(await first('upgrade')).toMatchObject(mixed);
    const { text } = await account.get(EXPOSURE, { group: 'upgrade', format: 'csv' });
    expect(parse(text, { columns: true, bom: true })[0]).toMatchObject({
      owner: 'varies',
      due_at: 'varies',
    });

    for (const asset of [one, two]) await assign(asset, 'CVE-2025-90010', later);
    expect(await first('upgrade')).toMatchObject({ ...mixed, owner, varies: ['due_at'] });
    for (const asset of [one, two]) await assign(asset, EXPLOITED, later);
    expect(await first('upgrade')).toMatchObject({
      owner,
      due_at: later,
      overdue: false,
      varies: [],
    });
  });

  test.each([
    ['in_progress', 'in_progress'],
    ['fixed', 'open'],
    ['not_affected', 'open'],
  ])(
    'a flaw that is %s keeps its owner and due date in another version, as %s',
    async (before, status) => {
      const account = await product.account('PRO');
      const [asset, due_at] = [await service(account), '2999-01-01T00:00:00.000Z'];
      await triage(account, asset, `${EXPLOITED}:trellis@1.2.0`, {
        status: before,
        owner: 'me',
        due_at,
      });
      await account.patch(asset.path, { components: ['trellis==1.2.5'] }).expect(200);
      expect((await exposure(account)).items[0].assets).toMatchObject([
        {
          finding_id: `${EXPLOITED}:trellis@1.2.5`,
          status,
          owner: { email: account.email },
          due_at,
        },
      ]);
    },
  );

  test('lists the flaws of a watched package that have no CVE', async () => {
    const account = await product.account('PRO');
    const entries = [['weeds'], ['twine', '2.0'], ['trellis', '1.3.0']].map(([name, version]) => ({
      ecosystem: 'PyPI',
      package: name,
      version,
    }));
    await account.post('/api/v1/intel/watchlists', { name: 'Ours', entries });
    const { items } = await exposure(account);
    expect(items[0]).toMatchObject({
      id: 'MAL-2025-1',
      basis: 'watchlist',
      malware: true,
      severity: 'CRITICAL',
    });
    expect(items.map(({ id }) => id).sort()).toEqual([
      'CVE-2025-90010',
      'MAL-2025-1',
      'PYSEC-2025-3',
    ]);
    const { next_cursor: cursor } = await exposure(account, { limit: 1 });
    expect(await idsIn(account, { cursor })).toEqual(items.slice(1).map(({ id }) => id));
  });

  test("is for PRO, and shows no other account's assets", async () => {
    const [owner, other] = [await product.account('PRO'), await product.account('PRO')];
    const { asset_id } = await service(owner);
    expect(await idsIn(other)).toEqual([]);
    await other.get(EXPOSURE, { asset_id }).expect(404);
    await (await product.account('STARTER')).get(EXPOSURE).expect(403);
  });
});

describe('reports', () => {
  test('start from the exposure before any run, and follow each change at once', async () => {
    const account = await product.account('PRO');
    const asset = await service(account);
    const ciso = CisoReport.parse(await report(account, 'ciso'));
    expect(ciso).toMatchObject({
      posture_grade: 'F',
      actions: [
        { name: 'trellis', upgrade_to: '1.4.0', assets: [{ name: 'Shop' }] },
        { name: 'twine' },
      ],
      exposure: { open_flaws: 3, exploited: 1, last_30_days: { opened: { count: 3 } } },
      cisa_kev_entries: [{ id: EXPLOITED, exposure: 'affects_your_assets' }],
    });
    expect(ciso.recommendations[0].action).toMatch(
      /^Upgrade trellis from 1\.2\.0 to 1\.4\.0\. It is in Shop/,
    );
    expect((await report(account, 'hunt-pack')).hunts[0]).toMatchObject({
      id: EXPLOITED,
      sigma_rules: expect.arrayContaining([expect.anything()]),
    });
    expect(await report(account, 'aspm')).toMatchObject({
      assets_total: 1,
      finding_counts: { CRITICAL: 2 },
      critical_findings: [{}, {}],
    });

    await account
      .patch(asset.path, { components: files('trellis==1.4.0\ntwine==2.1') })
      .expect(200);
    expect(await report(account, 'ciso')).toMatchObject({
      actions: [],
      cisa_kev_entries: [],
      exposure: { open_flaws: 0, last_30_days: { resolved: { count: 3 } } },
    });
    expect(await report(account, 'aspm')).toMatchObject({
      finding_counts: { CRITICAL: 0 },
      critical_findings: [],
    });

    await account.patch(asset.path, { components: files(FLAWED) }).expect(200);
    await account.delete(asset.path).expect(200);
    expect([(await report(account, 'aspm')).assets_total, await idsIn(account)]).toEqual([0, []]);
  });

  test('the compliance report says when it maps only some of the flaws', async () => {
    const flaw = (_, index) => osvRecord(`PYSEC-2025-${700 + index}`, ['PyPI', 'sieve'], '2.0');
    await loadRecords(...Array.from({ length: 52 }, flaw));
    const account = await product.account('PRO');
    await service(account);
    expect((await report(account, 'compliance')).note).not.toContain('open flaws');
    await service(account, files('sieve==1.0\n'), 'Mill');
    expect((await report(account, 'compliance')).note).toMatch(
      /^Your assets have 55 open flaws, of which this report maps 50\./,
    );
  });

  test('below PRO name no upgrade, and the asset is not scanned', async () => {
    const account = await product.account('STARTER');
    const asset = await service(account, files(`${FLAWED}weeds==1`));
    expect(asset).toMatchObject({ last_scanned_at: null, provisional: true });
    expect(JSON.stringify(asset.score_deductions)).toContain('components-not-scanned');
    const ciso = await report(account, 'ciso');
    expect(ciso.recommendations[0]).toMatchObject({
      action: expect.stringMatching(/Isolate.*rotate/),
      cves: ['MAL-2025-1'],
    });
    expect(ciso).toMatchObject({
      grade_reasons: expect.arrayContaining([expect.stringMatching(/^It loses 30 for malware/)]),
      stale_feeds: expect.arrayContaining(['osv']),
      actions: [],
      exposure: null,
      cisa_kev_entries: [{ id: EXPLOITED }],
    });
  });
});

describe('a flaw has one story', () => {
  const playbookOf = async (client, id) =>
    (await client.get(`/api/threat-intel/${id}/playbook`).expect(200)).body;

  test.each([
    ['pysec-2025-1', EXPLOITED],
    ['GHSA-AAAA-bbbb-cccc', 'CVE-2025-90010'],
    ['PYSEC-2025-3', 'PYSEC-2025-3'],
    ['MAL-2025-1', 'MAL-2025-1'],
  ])('%s is %s in search, detail, playbook and exposure', async (given, id) => {
    const account = await product.account('PRO');
    await service(account, files(`${FLAWED}weeds==1`));
    const { priority_score } = (await exposure(account)).items.find((item) => item.id === id);
    expect((await account.get('/api/v1/intel/search', { q: given })).body.data.items).toMatchObject(
      [{ id, priority_score }],
    );
    expect((await account.get(`/api/v1/intel/threats/${given}`)).body.data).toMatchObject({
      id,
      priority_score,
    });
    expect(await playbookOf(account, given)).toMatchObject({
      threat_id: id,
      your_assets: [{ name: 'Shop' }],
      playbook: { supporting_evidence: { priority_score } },
    });
  });

  test("a library's playbook names its fix and its runtime, and says why it differs from the finding", async () => {
    const { playbook } = await playbookOf(product.anonymous, EXPLOITED);
    expect(playbook.supporting_evidence).toMatchObject({
      fixed_versions: ['trellis 1.3.0'],
      inferred: { product_kind: 'library' },
    });
    expect(playbook.threat_hunting_guide.suggested_query).toContain('python');
    expect(JSON.stringify(playbook)).not.toMatch(/w3wp|\.aspx/);
    expect(
      (await playbookOf(product.anonymous, 'CVE-2025-90010')).playbook.executive_advisory,
    ).toContain('Its severity is CRITICAL');
    expect(
      (await playbookOf(product.anonymous, 'MAL-2025-1')).playbook.immediate_actions[0],
    ).toMatch(/Isolate.*rotate/);
  });

  test('a playbook names each package that has the flaw', async () => {
    const [one, other] = ['rake', 'rake-extras'].map((name) =>
      osvRecord('PYSEC-2025-50', ['PyPI', name], '2', { aliases: ['CVE-2025-90050'] }),
    );
    await loadRecords({ ...one, affected: [...one.affected, ...other.affected] });
    const { playbook } = await playbookOf(product.anonymous, 'CVE-2025-90050');
    expect(playbook.immediate_actions[0]).toContain('rake or rake-extras');
  });

  test("malware's playbook is about the supply chain, and looks for no CVE", async () => {
    const text = JSON.stringify((await playbookOf(product.anonymous, 'MAL-2025-1')).playbook);
    expect(text).toContain('T1195');
    expect(text).not.toMatch(/T1190|CveId|sign of success|fix is running|what kind of flaw/);
  });

  test("search finds all of an advisory's CVEs, and a package's advisories with none", async () => {
    const cves = ['CVE-2025-90031', 'CVE-2025-90032'];
    await loadRecords(
      osvRecord('PYSEC-2025-31', ['PyPI', 'hose'], '2', { aliases: cves }),
      osvRecord('MAL-2025-31', ['PyPI', 'hose'], [{ introduced: '3' }]),
    );
    const account = await product.account('PRO');
    const found = async (q) => {
      const ids = [];
      for (let cursor; cursor !== null;) {
        const { data } = (
          await account.get('/api/v1/intel/search', { q, cursor, limit: 1 }).expect(200)
        ).body;
        ids.push(...data.items.map(({ id }) => id));
        cursor = data.next_cursor;
      }
      return ids;
    };
    expect(await found('PYSEC-2025-31')).toEqual(cves.toReversed());
    expect(await found('hose')).toEqual(['MAL-2025-31', ...cves.toReversed()]);
  });
});

test('an exploited CVE with no advisory makes a package of that name and version unknown', async () => {
  const [account, id] = [await product.account('PRO'), 'CVE-2025-90040'];
  const [old, fixed] = [
    await service(account, ['wheel-barrow==1.3.0']),
    await service(account, ['wheel-barrow==1.9.0']),
  ];
  const cpeMatch = [
    {
      vulnerable: true,
      criteria: 'cpe:2.3:a:shed:wheel_barrow:*:*:*:*:*:*:*:*',
      versionEndExcluding: '1.9.0',
    },
  ];
  await load(
    nvdFeed([nvdRecord(id, { configurations: [{ nodes: [{ operator: 'OR', cpeMatch }] }] })]),
  );
  KEV.push(kevEntry(id));
  await load(kevFeed('2025-03-02', KEV));
  expect((await exposure(account)).coverage.unchecked_components).toBe(1);
  expect((await account.get(fixed.path)).body.provisional).toBe(false);
  expect(await scan(account, old)).toMatchObject({
    provisional: true,
    findings: [
      { basis: 'unknown', evidence: expect.stringContaining(`wheel-barrow 1.3.0 (${id})`) },
    ],
  });

  await loadRecords(
    osvRecord('PYSEC-2025-40', ['PyPI', 'barrow-server'], '1.9.0', { aliases: [id] }),
  );
  expect((await exposure(account)).coverage.unchecked_components).toBe(0);
});

test('a change in intel reaches the assets that it bears on, and no other is scanned again', async () => {
  const account = await product.account('PRO');
  const [hit, spared] = [
    await service(account, ['pkg:pypi/late@1', 'pkg:gem/gem@1']),
    await service(account),
  ];
  const record = osvRecord('GHSA-late-late-late', ['PyPI', 'late'], '2');
  const items = async () => (await exposure(account, { asset_id: hit.asset_id })).items;

  await loadRecords(record);
  const [{ first_seen }] = await items();
  await loadRecords({ ...record, modified: '2025-02-01T00:00:00Z', aliases: ['CVE-2025-90020'] });
  expect(await items()).toMatchObject([{ id: 'CVE-2025-90020', first_seen, cisa_kev: false }]);
  expect((await report(account, 'ciso')).exposure.last_30_days.resolved.count).toBe(0);
  expect((await account.get(spared.path)).body.last_scanned_at).toBe(spared.last_scanned_at);

  await load(kevFeed('2025-03-03', [...KEV, kevEntry('CVE-2025-90020')]));
  const { priority_score } = (await account.get('/api/v1/intel/threats/CVE-2025-90020')).body.data;
  expect(await items()).toMatchObject([{ cisa_kev: true, severity: 'CRITICAL', priority_score }]);
  expect((await account.get(hit.path)).body.risk_level).toBe('CRITICAL');

  expect((await exposure(account)).stale_feeds).toContain('osv');
  await loadRecords(
    { ...record, modified: '2025-02-02T00:00:00Z', withdrawn: '2025-02-02T00:00:00Z' },
    osvRecord('GEM-1', ['RubyGems', 'other'], '2', { modified: new Date().toISOString() }),
  );
  expect(await exposure(account, { asset_id: hit.asset_id })).toMatchObject({
    items: [],
    provisional: false,
  });
});
