import { parse as parseCsv } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import {
  compileYara,
  kqlProblems,
  sigmaMatches,
} from '../../../../libs/detections/test/validators.js';
import { kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, useProduct } from '#testing/product/product.js';
import { daysAgo, MATRIX, sha256, SIGMA, threatFox } from '#testing/builders/indicator-files.js';

const BASE = '/api/v1/intel';
const HOSTILE = 'x"\\\n*/ ] `m` $t$ <b>\n---\nrule é {\\';

const product = useProduct({ services: ['intel'] });
const load = importer(() => product.urls[0], ADMIN_KEY);

const addresses = Array.from({ length: 600 }, (_, at) => `203.${1 + (at >> 8)}.114.${at % 256}`);

let owner, other;
beforeAll(async () => {
  const flaw = (id, product, name) =>
    kevEntry(id, { product, vulnerabilityName: `${product} ${name}`, cwes: [] });
  await load(
    kevFeed(
      '2025-03-01',
      [
        flaw('CVE-2024-0001', 'Mail Server', `Remote Code Execution ${HOSTILE}`),
        flaw('CVE-2024-0002', 'Web Server', 'Remote Code Execution'),
        flaw('CVE-2024-0003', 'iOS', 'Use-After-Free'),
      ].map((entry, at) => (at === 2 ? { ...entry, shortDescription: 'A flaw in iOS.' } : entry)),
    ),
  );
  await load(`---\n${SIGMA}`);
  await load(SIGMA.replace('id: 1', 'id: 2').replace('Image: /bin/sh', "Image|expand: '%shells%'"));
  await load(MATRIX, 'matrix.md');
  const owl = [sha256('owl'), 'owl.example', ...addresses].map((value) => `${value},Night Owl,`);
  await load(
    ['indicator,ransomware,cve', ...owl, `${sha256('shell')},,CVE-2024-0001`].join('\n'),
    'owl.csv',
  );
  await load(
    JSON.stringify(
      threatFox([
        ['fox.example', 'domain', 'Loader', 5],
        ['both.example', 'domain', 'Loader', 9],
      ]),
    ),
  );
  [owner, other] = await Promise.all([
    product.account('ENTERPRISE'),
    product.account('ENTERPRISE'),
  ]);
  await owner.put('/api/account/branding', { name: 'Northwind SOC' }).expect(200);
});

const get = async (path, query, client = owner) =>
  (await client.get(`${BASE}/${path}`, query).expect(200)).body.data;
const text = async (path, query, client = owner) =>
  (await client.get(`${BASE}/${path}`, query).buffer(true).expect(200)).text;
const post = async (path, body, client = owner) =>
  (await client.post(`${BASE}/${path}`, body).expect(200)).body.data;

describe('rules', () => {
  let watchlist;
  beforeAll(async () => {
    const input = { name: HOSTILE, entries: [{ vendor: 'Example' }] };
    watchlist = (await owner.post(`${BASE}/watchlists`, input).expect(201)).body.data.id;
  });

  const subjects = () => [{ cve: 'cve-2024-0001' }, { group: 'nightowl' }, { watchlist }];
  const download = (format, subject) => text('rules/download', { format, ...subject });

  test("those of a CVE are its playbook's", async () => {
    const { rules } = await get('rules', { cve: 'CVE-2024-0001' }, other);
    const { playbook } = (await other.get('/api/threat-intel/CVE-2024-0001/playbook')).body;
    expect(new Set(rules.map(({ basis }) => basis)).size).toBe(3);
    for (const rule of rules) expect(JSON.stringify(playbook)).toContain(JSON.stringify(rule.text));
  });

  test('CVEs share the rule for one behaviour, and what is not covered is named', async () => {
    const { rules, cves } = await get('rules', { watchlist, format: 'sigma', basis: 'heuristic' });
    expect(new Set(rules.map(({ title }) => title)).size).toBe(rules.length);
    expect(rules.map((rule) => rule.cves)).toContainEqual(['CVE-2024-0001', 'CVE-2024-0002']);
    expect(cves).toEqual({ covered: 3, total: 3, unknown: [], without_rules: ['CVE-2024-0003'] });
    expect((await get('rules', { watchlist, limit: 1 })).cves).toMatchObject({
      covered: 1,
      total: 3,
    });
    expect((await get('rules', { cve: 'CVE-2024-0002,CVE-2024-9999' })).cves.unknown).toEqual([
      'CVE-2024-9999',
    ]);
  });

  test('the YARA files compile together, and find the linked files', async () => {
    const files = await Promise.all(subjects().map((subject) => download('yara', subject)));
    const scan = compileYara(files.join('\n'));
    expect(scan('owl')).toEqual(['group_nightowl_linked_files']);
    expect(scan('shell')).toEqual(['CVE_2024_0001_linked_files', `${watchlist}_linked_files`]);
    expect(scan('harmless')).toEqual([]);
  });

  test('a Sigma file is a stream of whole rules, with credits and without placeholders', async () => {
    for (const subject of subjects()) {
      const file = await download('sigma', subject);
      const documents = parseAllDocuments(file, { version: '1.1' });
      const { rules } = await get('rules', { ...subject, format: 'sigma' });
      expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
      expect(documents.map((one) => one.get('id'))).toEqual(
        rules.map(({ id }) => id).filter((id) => !id.startsWith('21111111')),
      );
      expect(new Set(documents.map((one) => one.get('author')))).toEqual(
        new Set(['A fixture', 'Northwind SOC']),
      );
      expect(file).toMatch(/^# By A fixture. Detection Rule License/m);
    }
  });

  test("a group's indicators are split over rules that fit, and each is in one", async () => {
    const { rules, indicators } = await get('rules', { group: 'Night Owl', basis: 'indicator' });
    expect(indicators).toEqual({ covered: 602, total: 602 });
    const kql = rules.filter(({ format }) => format === 'kql');
    expect(Math.max(...kql.map((rule) => rule.text.length))).toBeLessThan(10_000);
    for (const address of addresses) {
      expect(kql.filter((rule) => rule.text.includes(`"${address}"`))).toHaveLength(1);
    }
    const sigma = rules.filter(({ format }) => format === 'sigma');
    expect(sigma.filter((rule) => sigmaMatches(rule.text, { query: 'owl.example' }))).toHaveLength(
      1,
    );
  });

  test('a KQL file is one valid query, and an SPL file one stanza for each rule', async () => {
    for (const subject of subjects()) {
      const kql = await download('kql', subject);
      expect(kqlProblems(kql)).toEqual([]);
      expect(kql).not.toContain('\n\n');
      const lines = (await download('spl', subject)).split('\n');
      const valid = /^(#.*|\[[^[\]]{1,100}\]|(description|search|dispatch\.\w+) = .+|)(?<!\\)$/;
      expect(lines.filter((line) => !valid.test(line))).toEqual([]);
      const { rules } = await get('rules', { ...subject, format: 'spl' });
      expect(new Set(lines.filter((line) => line.startsWith('['))).size).toBe(rules.length);
    }
  });

  test('nothing to load is an error that says why', async () => {
    const refusal = async (query, status, client = owner) =>
      (await client.get(`${BASE}/rules/download`, { format: 'yara', ...query }).expect(status)).body
        .message;
    expect(await refusal({ cve: 'CVE-2024-0003' }, 404)).toMatch(/No file is known/);
    expect(await refusal({ group: 'Nobody' }, 404)).toBe('No such group.');
    expect(await refusal({ watchlist }, 404, other)).toBe('No such watchlist.');
    expect(await refusal({ cve: 'CVE-2024-0001', watchlist }, 400)).toMatch(/only one/);
    expect(await refusal({ cve: 'log4j' }, 400)).toMatch(/ids such as/);
  });
});

describe('private indicators and tags', () => {
  const values = async (query, client) =>
    (await get('iocs', query, client)).items.map(({ value }) => value).sort();
  const lookUp = async (value, client) =>
    (await post('iocs/lookup', { values: [value] }, client)).items[0];

  beforeAll(async () => {
    const indicators = [
      {
        value: 'hxxp://secret[.]example/a',
        tags: ['Case-7'],
        note: '=cmd|<script>',
        cve: 'CVE-2024-0001',
      },
      { value: '10.0.0.7', tlp: 'red', group: 'Night Owl' },
      { value: 'both.example', confidence: 99 },
      { value: 'old.example', expires_at: daysAgo(1) },
    ];
    expect(await post('iocs/private', { indicators })).toMatchObject({ added: 4 });
    const tagging = {
      values: ['fox[.]example', '10.0.0.7', 'unheard.example'],
      add: ['case-7', 'Blocked'],
    };
    expect(await post('iocs/tags', tagging)).toEqual({
      added: 4,
      removed: 0,
      unknown: ['unheard.example'],
    });
  });

  test('are listed on request, and found by lookup', async () => {
    const secret = 'http://secret.example/a';
    expect(await values({ origin: 'private' })).toEqual(['10.0.0.7', 'both.example', secret]);
    expect(await values({ origin: 'private', include_expired: true, type: 'domain' })).toContain(
      'old.example',
    );
    expect(await values({ tag: 'CASE-7' })).toEqual(['10.0.0.7', 'fox.example', secret]);
    expect(await values({ tag: 'blocked,none', origin: 'shared' })).toEqual(['fox.example']);
    expect(await values({ origin: 'all', cve: 'CVE-2024-0001' })).toEqual(
      [sha256('shell'), secret].sort(),
    );
    expect(await text('iocs', { tag: 'blocked', type: 'ip', format: 'text' })).toBe('10.0.0.7\n');
    expect(await lookUp('10.0.0.7')).toMatchObject({
      active: true,
      private: true,
      custom_tags: ['blocked', 'case-7'],
    });
    expect(await lookUp('both.example')).toMatchObject({
      confidence: 99,
      sources: [{ id: 'private' }, { id: 'threatfox' }],
    });
  });

  test('a value in both tables comes once, across pages', async () => {
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await get('iocs', { origin: 'all', type: 'domain', limit: 1, cursor });
      seen.push(...page.items.map(({ value }) => value));
      cursor = page.next_cursor;
    }
    expect(seen.sort()).toEqual(['both.example', 'fox.example', 'owl.example']);
  });

  test('are in no other reply, and in none for anybody else', async () => {
    const paths = [
      'iocs?limit=1000',
      'iocs?format=stix',
      'iocs?format=csv',
      'top-threats',
      'threats/CVE-2024-0001',
      'ransomware',
      'rules?group=nightowl',
    ];
    for (const path of paths)
      expect(await text(path)).not.toMatch(/secret\.example|"value":"10\.0\.0\.7/);
    for (const path of [
      'iocs?origin=all&limit=1000',
      'iocs?tag=case-7',
      'iocs/report',
      'iocs/tags',
    ]) {
      expect(await text(path, {}, other)).not.toMatch(/secret\.example|case-7/);
    }
    expect(await text('search?q=10.0.0.7&type=ioc', {}, other)).not.toContain('10.0.0.7');
    expect(await lookUp('10.0.0.7', other)).toBeUndefined();
    expect(await lookUp('10.0.0.7', product.admin)).toBeUndefined();
    expect(await post('iocs/private/remove', { values: ['10.0.0.7'] }, other)).toMatchObject({
      removed: 0,
    });
    await other.delete(`${BASE}/iocs/tags/blocked`).expect(404);
  });

  test('the report counts them, and keeps text as text', async () => {
    expect(await get('iocs/report')).toMatchObject({
      total: 4,
      private: 3,
      by_tag: [
        { tag: 'case-7', indicators: 3 },
        { tag: 'blocked', indicators: 2 },
      ],
    });
    const rows = parseCsv(await text('iocs/report', { format: 'csv', type: 'url' }), {
      columns: true,
      bom: true,
    });
    expect(rows).toMatchObject([{ tags: 'case-7', private: 'true', note: "'=cmd|<script>" }]);
    const tagged = parseCsv(await text('iocs/report', { format: 'csv', tag: 'blocked' }), {
      columns: true,
      bom: true,
    });
    expect(tagged.map(({ value }) => value).sort()).toEqual(['10.0.0.7', 'fox.example']);
    const page = await text('iocs/report', { format: 'html', tag: 'case-7' });
    for (const part of [
      'Northwind SOC',
      'hxxp://secret[.]example/a',
      '&lt;script&gt;',
      'ThreatFox (abuse.ch',
    ]) {
      expect(page).toContain(part);
    }
  });

  test('a file is read as an import reads it, and sending it again loses nothing', async () => {
    const account = await product.account('ENTERPRISE');
    const send = (file, query = {}) =>
      account.post(`${BASE}/iocs/private`).query(query).type('text/csv').send(file);
    const hosts = Array.from({ length: 1500 }, (_, at) => `h${at}[.]example;Café;Red, Blue`);
    const table = ['\ufeffIOC;Comment;Tags', ...hosts, 'setup.exe;;'].join('\r\n');
    const { body } = await send(Buffer.from(table, 'utf16le'), { tag: 'may' }).expect(200);
    expect(body.data).toMatchObject({
      added: 1500,
      skipped: { 'not an IP address, domain, URL or hash': 1 },
    });
    expect((await send('h1.example\nh2.example\n')).body.data).toMatchObject({ added: 0 });
    expect(await lookUp('h1.example', account)).toMatchObject({
      custom_tags: ['blue', 'may', 'red'],
      sources: [{ report: 'Café' }],
    });

    const report = await text('iocs/report', { format: 'csv' }, account);
    expect(parseCsv(report, { bom: true })).toHaveLength(1501);
    expect((await send(report).expect(200)).body.data).toMatchObject({ unchanged: 1500 });
    expect(await text('iocs/report', { format: 'html' }, account)).toContain(
      'The CSV has all 1500',
    );
    expect((await send('Dear team,\nhello\nthere\nbye').expect(400)).body.message).toMatch(
      /hold no indicator/,
    );
    expect((await send('a.example\n'.repeat(10_001)).expect(400)).body.message).toMatch(
      /over 10000/,
    );
  });

  test('a refused request stores nothing', async () => {
    const add = (...indicators) => owner.post(`${BASE}/iocs/private`, { indicators });
    const { body } = await add({ value: 'new.example' }, { value: 'two words' }).expect(400);
    expect(body.message).toMatch(/item 2 is not/);
    const tagged = (from) => ({
      value: 'new.example',
      tags: Array.from({ length: 20 }, (_, at) => `t${from + at}`),
    });
    await add(tagged(0), tagged(20), tagged(40)).expect(409);
    expect(await lookUp('new.example')).toBeUndefined();
  });

  test('a downgrade hides them, and only their owner removes them', async () => {
    const setTier = (tier) =>
      product.admin.patch(`/api/admin/accounts/${owner.id}`, { tier }).expect(200);
    await setTier('PRO');
    await expect.poll(() => lookUp('10.0.0.7'), { timeout: 10_000 }).toBeUndefined();
    await owner.get(`${BASE}/iocs`, { tag: 'case-7' }).expect(403);
    expect(await lookUp('fox.example')).not.toHaveProperty('custom_tags');
    await setTier('ENTERPRISE');
    await expect.poll(() => lookUp('10.0.0.7'), { timeout: 10_000 }).toBeDefined();

    expect(await post('iocs/private/remove', { values: ['10[.]0.0.7'] })).toMatchObject({
      removed: 1,
    });
    expect(await post('iocs/tags', { values: ['fox.example'], remove: ['case-7'] })).toMatchObject({
      removed: 1,
    });
    await owner.delete(`${BASE}/iocs/tags/Blocked`).expect(200);
    expect((await get('iocs/tags')).items).toEqual([{ tag: 'case-7', indicators: 1 }]);
  });
});
