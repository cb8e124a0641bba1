import { gzipSync } from 'node:zlib';

import { afterAll, describe, expect, it } from 'vitest';
import { FEEDS } from '../../../../dist/apps/intel/src/feeds/feeds.js';
import {
  cveRecord,
  epssFeed,
  kevEntry,
  kevFeed,
  nvdRecord,
  zipOf,
} from '#testing/builders/feed-files.js';
import { useProduct } from '#testing/product/product.js';
import { query } from '#testing/product/stores.js';
import { cutOff, hang, Publisher, status, tagged } from '#testing/mocks/publisher.js';

const KEY = 'abuse-key-that-must-stay-secret';
const NVD_KEY = 'nvd-key-that-must-stay-secret';
const URLHAUS = `/urlhaus/${KEY}/recent.csv`;
const ON = [
  'cisa-kev',
  'nvd',
  'epss',
  'cve-list',
  'osv',
  'urlhaus',
  'threatfox',
  'ransomlook',
  'malwarebazaar',
  'atlas',
];
const mock = new Publisher();
const now = () => new Date().toISOString();
const settingOf = (id) => `BARTIZAN_FEED_${id.toUpperCase().replaceAll('-', '_')}`;

const kev = [kevEntry('CVE-2024-0001')];
const nvd = {
  all: Array.from({ length: 6 }, (_, at) => nvdRecord(`CVE-2024-100${at}`)),
  changed: [],
};

/** Two records to a page. */
function nvdPage(_, { query }) {
  const records = query.lastModStartDate ? nvd.changed : nvd.all;
  const start = Number(query.startIndex);
  const vulnerabilities = records.slice(start, start + 2).map((cve) => ({ cve }));
  return JSON.stringify({
    startIndex: start,
    totalResults: records.length,
    format: 'NVD_CVE',
    vulnerabilities,
  });
}

function urlhaus(urls, { newColumn = false } = {}) {
  const header = `# id,${newColumn ? 'is_new,' : ''}dateadded,url,url_status,tags`;
  const rows = urls.map(
    (url, id) => `"${id}",${newColumn ? '"1",' : ''}"${now()}","${url}","online","elf"`,
  );
  return ['####', '# A dump #', '#', header, ...rows, ''].join('\r\n');
}

const HOUR = 3600_000;
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
const endOfDay = (time) =>
  `/cve-list/cve_${dayOf(time)}_at_end_of_day/${dayOf(time)}_delta_CVEs_at_end_of_day.zip`;
const archiveOf = (id) => zipOf(JSON.stringify(cveRecord(id)));

const atlas = (dateField) => `format-version: 6.1.0
tactics:
  AML.TA0002: {id: AML.TA0002}
techniques:
  AML.T0051: {id: AML.T0051, name: LLM Prompt Injection, created-date: '2023-10-25'}
  AML.T0054: {id: AML.T0054, name: LLM Jailbreak, created-date: '2023-10-25'}
case-studies:
  AML.CS0009:
    id: AML.CS0009
    name: A poisoned bot
    description: It was tricked[[ref-1]] twice [[a-paper]][[b]].
    type: Incident
    ${dateField}: '2016-03-23'
`;

const advisory = (id, cve) => ({
  id,
  modified: now(),
  aliases: [cve],
  affected: [{ package: { ecosystem: 'PyPI', name: 'demo' } }],
});

const product = useProduct({
  services: ['intel'],
  clock: true,
  async env() {
    await mock.start();
    mock.serve('/cisa-kev', tagged('"1"', kevFeed('2024-04-02', kev)));
    mock.serve('/nvd', (response, seen) =>
      seen.query.startIndex === '4' ? hang() : nvdPage(response, seen),
    );
    mock.serve('/epss', status(302, { location: '/epss-today.csv.gz' }));
    mock.serve('/epss-today.csv.gz', gzipSync(epssFeed('2024-04-02', { 'CVE-2024-0001': 0.5 })));
    mock.serve(endOfDay(Date.now() - 24 * HOUR), archiveOf('CVE-2024-12345'));
    mock.serve('/atlas', tagged('"1"', atlas('renamed-date')));
    mock.serve('/osv/PyPI/all.zip', advisory('GHSA-1', 'CVE-2024-7001'));
    mock.serve(URLHAUS, urlhaus(['http://bad.example/0']));
    mock.serve('/threatfox', { query_status: 'unknown_auth_key', data: 'No such key' });
    mock.serve('/ransomlook/posts', { posts: [{ group_name: 'demolock', discovered: now() }] });
    return {
      // Every feed points at the mock, whether it is switched on or not.
      ...Object.fromEntries(FEEDS.map(({ id }) => [`${settingOf(id)}_URL`, `${mock.url}/${id}`])),
      BARTIZAN_OFFLINE: '0',
      BARTIZAN_FEEDS: ON.join(),
      BARTIZAN_FEED_URLHAUS_URL: `${mock.url}/urlhaus/{key}/recent.csv`,
      BARTIZAN_FEED_MALWAREBAZAAR_URL: `${mock.url}/malwarebazaar/{key}/recent.csv`,
      BARTIZAN_FEED_URLHAUS_KEY: KEY,
      BARTIZAN_FEED_THREATFOX_KEY: KEY,
      BARTIZAN_FEED_NVD_KEY: NVD_KEY,
      BARTIZAN_FEED_NVD_PAUSE_MS: '0',
      BARTIZAN_FEED_CVE_LIST_PAUSE_MS: '0',
      BARTIZAN_FEED_CISA_KEV_FALLBACK_URL: `${mock.url}/kev-data`,
      BARTIZAN_OSV_ECOSYSTEMS: 'pypi,npm',
      BARTIZAN_FEED_TIMEOUT_SECONDS: '60',
    };
  },
});
afterAll(() => mock.stop());

const WAIT = { timeout: 60_000, interval: 200 };
const sources = async () =>
  (await product.admin.get('/api/v1/intel/sources').expect(200)).body.data.items;
const source = async (id) => (await sources()).find((one) => one.id === id);
const sync = async (id) =>
  (await product.admin.post(`/api/admin/sources/${id}/sync`).expect(200)).body;
const hasThreat = async (id) =>
  (await product.admin.get(`/api/v1/intel/threats/${id}`)).status === 200;
const urls = async () =>
  (await product.admin.get('/api/v1/intel/iocs?format=text')).text.split('\n').filter(Boolean);

describe('the first sync', () => {
  it('runs by itself, KEV first, while NVD hangs, ThreatFox refuses its key and OSV lacks npm', async () => {
    const statuses = async () =>
      Object.fromEntries((await sources()).map(({ id, status }) => [id, status]));
    await expect.poll(statuses, WAIT).toMatchObject({
      'cisa-kev': 'ok',
      epss: 'ok',
      'cve-list': 'ok',
      urlhaus: 'ok',
      ransomlook: 'ok',
      nvd: 'syncing',
      threatfox: 'failing',
      osv: 'failing',
      malwarebazaar: 'needs_key',
      attack: 'off',
    });
    expect(mock.requests[0].path).toBe('/cisa-kev');
    expect(await hasThreat('CVE-2024-12345')).toBe(true);
    expect((await source('threatfox')).last_error).toMatch(/unknown_auth_key/);
    expect((await source('malwarebazaar')).note).toMatch(/BARTIZAN_ABUSECH_KEY/);
    expect(await source('cisa-kev')).toMatchObject({
      records: 1,
      stale: false,
      licence: 'CC0-1.0',
    });
  });

  it('asks for each file once, however many replicas there are', () => {
    expect(
      ['/cisa-kev', URLHAUS, '/threatfox'].map((path) => mock.requestsTo(path).length),
    ).toEqual([1, 1, 1]);
  });

  it('shows its progress in the terminal of a laptop', () => {
    const isShown = /CISA KEV: done, 1 records/.test(product.commands[0].stdout);
    expect(isShown).toBe(!product.env.DATABASE_URL);
  });

  it('carries on from the same page after a kill', async () => {
    await expect.poll(() => mock.requestsTo('/nvd').length, WAIT).toBe(3);
    await product.stop('SIGKILL');
    mock.serve('/nvd', nvdPage);
    // The dead process's lease lapses by itself in 15 seconds. On a server we need not wait.
    if (product.env.DATABASE_URL)
      await query(product.env.DATABASE_URL, 'DELETE FROM platform.leases');
    product.env.BARTIZAN_FEED_TIMEOUT_SECONDS = '2';
    await product.start();
    await expect.poll(() => source('nvd'), WAIT).toMatchObject({ status: 'ok', records: 6 });
    const pages = mock.requestsTo('/nvd').filter(({ query }) => !query.lastModStartDate);
    expect(pages.map(({ query }) => query.startIndex)).toEqual(['0', '2', '4', '4']);
    expect(pages[0].headers.apikey).toBe(NVD_KEY);
  });
});

const EMPTY_PAGE = { startIndex: 2, totalResults: 3, format: 'NVD_CVE', vulnerabilities: [] };
const FAULTS = [
  ['429', () => status(429), /429/],
  ['403', () => status(403), /403/],
  ['503', () => status(503), /503/],
  ['a hang', () => hang, /silent/],
  ['an empty body', () => () => '', /empty/],
  ['a broken connection', cutOff, /127\.0\.0\.1/],
  ['a body that ends early', (good) => () => good.slice(0, -30), /cut short/],
  ['a web page', () => () => '<!DOCTYPE html><p>Back soon', /web page/],
];

describe('a fault loses nothing, and the next sync catches up', () => {
  let serial = 2000;

  it.each([...FAULTS, ['an empty page', () => () => EMPTY_PAGE, /empty page/]])(
    'NVD: %s on the second page of a window',
    async (_, fault, message) => {
      nvd.changed = [1, 2, 3].map(() => nvdRecord(`CVE-2024-${serial++}`));
      const { records } = await source('nvd');
      const from = mock.requests.length;
      mock.serve('/nvd', (response, seen) =>
        seen.query.startIndex === '0'
          ? nvdPage(response, seen)
          : fault(nvdPage(response, seen))(response),
      );
      expect(await sync('nvd')).toMatchObject({
        status: 'failing',
        last_error: expect.stringMatching(message),
      });
      mock.serve('/nvd', nvdPage);
      expect(await sync('nvd')).toMatchObject({
        status: 'ok',
        last_error: null,
        records: records + 3,
      });
      const asked = mock.requests.slice(from).filter(({ path }) => path === '/nvd');
      const inWindow = asked.filter(
        ({ query }) => query.lastModEndDate === asked[0].query.lastModEndDate,
      );
      // The first page once, the second six times, and once more in the next sync.
      expect(inWindow.map(({ query }) => query.startIndex).join('')).toBe('02222222');
    },
  );

  it('NVD: every other request fails, and the sync still ends', async () => {
    nvd.changed = [1, 2, 3, 4, 5, 6].map(() => nvdRecord(`CVE-2024-${serial++}`));
    const { records } = await source('nvd');
    let count = 0;
    mock.serve('/nvd', (response, seen) => (count++ % 2 ? nvdPage : status(503))(response, seen));
    expect(await sync('nvd')).toMatchObject({ status: 'ok', records: records + 6 });
  });

  it('NVD: syncs that fail but advance are not backed off further', async () => {
    nvd.changed = [1, 2, 3, 4, 5, 6, 7].map(() => nvdRecord(`CVE-2024-${serial++}`));
    for (const reached of [0, 2, 4]) {
      mock.serve('/nvd', (response, seen) =>
        (Number(seen.query.startIndex) > reached ? status(404) : nvdPage)(response, seen),
      );
      const { status: state, next_sync } = await sync('nvd');
      expect([state, Date.parse(next_sync) - Date.now() <= 60_000]).toEqual(['failing', true]);
    }
    mock.serve('/nvd', nvdPage);
    expect((await sync('nvd')).status).toBe('ok');
  });

  it("KEV: CISA's own copy is used when its site refuses us", async () => {
    kev.push(kevEntry(`CVE-2024-${serial++}`));
    mock.serve('/cisa-kev', status(403));
    mock.serve('/kev-data', kevFeed('2024-04-03', kev));
    expect(await sync('cisa-kev')).toMatchObject({ status: 'ok', records: kev.length });
    mock.serve('/kev-data', status(404));
  });

  it('ATLAS: is failing while its case studies cannot be read, and reads those of 6.1', async () => {
    const last_error = expect.stringContaining('1 of its 1 case studies cannot be read');
    expect(await sync('atlas')).toMatchObject({ status: 'failing', last_error, records: 2 });
    mock.serve('/atlas', tagged('"2"', atlas('start-date')));
    expect(await sync('atlas')).toMatchObject({ status: 'ok', records: 3 });
    expect((await product.admin.get('/api/ai-security/threat-feed')).text).toContain(
      '"It was tricked twice."',
    );
  });

  it.each(FAULTS)('KEV: %s', async (name, fault, message) => {
    kev.push(kevEntry(`CVE-2024-${serial++}`));
    const catalogue = kevFeed('2024-04-03', kev);
    mock.serve('/cisa-kev', (response) =>
      fault(catalogue)(response.setHeader('etag', `"${name}"`)),
    );
    expect(await sync('cisa-kev')).toMatchObject({
      records: kev.length - 1,
      last_error: expect.stringMatching(message),
    });
    mock.serve('/cisa-kev', tagged(`"${name}"`, catalogue));
    expect(await sync('cisa-kev')).toMatchObject({ status: 'ok', records: kev.length });
  });

  it('URLhaus: a cut file, and then a new column', async () => {
    const links = ['http://bad.example/1', 'http://bad.example/2'];
    mock.serve(URLHAUS, urlhaus(links).slice(0, -22));
    expect((await sync('urlhaus')).status).toBe('failing');
    expect(await urls()).toEqual(['http://bad.example/0']);
    mock.serve(URLHAUS, urlhaus(links, { newColumn: true }));
    await sync('urlhaus');
    expect((await urls()).sort()).toEqual(['http://bad.example/0', ...links]);
  });

  it('URLhaus: a file of which most rows cannot be read', async () => {
    mock.serve(URLHAUS, urlhaus(['http://bad.example/2', 'moved', 'moved too']));
    expect(await sync('urlhaus')).toMatchObject({
      status: 'failing',
      last_error: expect.stringContaining('2 of 3 records'),
    });
  });
});

describe('later syncs', () => {
  it('ask whether a file has changed', async () => {
    expect(await sync('cisa-kev')).toMatchObject({ status: 'ok', records: kev.length });
    expect(mock.requestsTo('/cisa-kev').at(-1).headers['if-none-match']).toBe('"a web page"');
  });

  it('are waited for by all who ask for one, on whichever replica it runs', async () => {
    mock.serve('/cisa-kev', (response) => {
      setTimeout(() => response.end(kevFeed('2024-04-03', kev)), 1000);
    });
    const replies = await Promise.all([1, 2, 3, 4].map(() => sync('cisa-kev')));
    expect(replies.map((reply) => reply.status)).toEqual(['ok', 'ok', 'ok', 'ok']);
  });

  it('fetch only the advisories that changed, which alert although another part fails', async () => {
    mock.serve('/osv/PyPI/modified_id.csv', `${now()},GHSA-2\n2020-01-01T00:00:00Z,GHSA-old\n`);
    mock.serve('/osv/PyPI/GHSA-2.json', advisory('GHSA-2', 'CVE-2024-7002'));
    expect(await sync('osv')).toMatchObject({ status: 'failing', records: 2 });
    const alerts = await product.admin.get('/api/admin/jobs?queue=packages-threatened.posture');
    expect(alerts.body.jobs).toHaveLength(1);

    mock.serve('/osv/npm/all.zip', advisory('GHSA-3', 'CVE-2024-7003'));
    expect(await sync('osv')).toMatchObject({ status: 'ok', records: 3 });
    expect(mock.requestsTo('/osv/PyPI/all.zip')).toHaveLength(1);
    const audited = await product.admin.get('/api/admin/audit', { action: 'source.synced' });
    expect(audited.body.entries[0].summary).toBe('The source "OSV" was synced.');
  });

  it('wait longer after each failure', async () => {
    const waitAfterSync = async () => Date.parse((await sync('threatfox')).next_sync) - Date.now();
    const [first, second] = [await waitAfterSync(), await waitAfterSync()];
    expect(second / first).toBeCloseTo(2, 0);
  });

  it('obey Retry-After, even for the admin', async () => {
    mock.serve('/epss', status(429, { 'retry-after': '7200' }));
    expect(Date.parse((await sync('epss')).next_sync) - Date.now()).toBeGreaterThan(7000_000);
    await product.admin.post('/api/admin/sources/epss/sync').expect(429);
  });

  it('load a purged feed again in full', async () => {
    await product.admin.post('/api/admin/sources/cisa-kev/purge').expect(200);
    expect([await hasThreat('CVE-2024-0001'), await hasThreat('CVE-2024-1000')]).toEqual([
      false,
      true,
    ]);
    expect((await sync('cisa-kev')).records).toBe(kev.length);
  });

  it('pass over a paused feed, which goes stale, and split a long gap into windows', async () => {
    await product.admin.patch('/api/admin/sources/urlhaus', { paused: true }).expect(200);
    await product.admin.post('/api/admin/sources/urlhaus/sync').expect(409);
    const from = mock.requests.length;
    const later = Date.now() + 200 * 86_400_000;
    nvd.changed = [];
    await product.setClock(later);
    await expect
      .poll(async () => Date.parse((await source('nvd')).last_success), WAIT)
      .toBeGreaterThan(later);

    const asked = mock.requests.slice(from);
    const days = asked.flatMap(({ path, query }) =>
      path === '/nvd'
        ? (Date.parse(query.lastModEndDate) - Date.parse(query.lastModStartDate)) / 86_400_000
        : [],
    );
    expect(days.map(Math.round)).toEqual([119, 81]);
    expect(asked.map(({ path }) => path)).not.toContain(URLHAUS);
    expect(await source('urlhaus')).toMatchObject({ status: 'paused', stale: true });
  });

  it('take the CVE List from an earlier release if one is late, and fail after a day of none', async () => {
    const noon = (Math.ceil(Date.now() / (24 * HOUR)) + 201) * 24 * HOUR + 12.5 * HOUR;
    const day = dayOf(noon);
    mock.serve(
      `/cve-list/cve_${day}_1100Z/${day}_delta_CVEs_at_1100Z.zip`,
      archiveOf('CVE-2024-0999'),
    );
    // A sync that the last jump of the clock started may still be running.
    await sync('cve-list');
    await product.setClock(noon);
    expect((await sync('cve-list')).status).toBe('ok');
    expect(await hasThreat('CVE-2024-0999')).toBe(true);
    const from = mock.requests.length;
    await sync('cve-list');
    const asked = mock.requests.slice(from).filter(({ path }) => path.startsWith('/cve-list'));
    expect(asked.map(({ path }) => path.slice(-9))).toEqual(['1200Z.zip']);
    await product.setClock(noon + 24 * HOUR);
    expect((await sync('cve-list')).last_error).toContain(`after ${day}`);
  });

  it('never show a key', async () => {
    const shown = JSON.stringify([
      await sources(),
      product.commands.map(({ stdout, stderr }) => stdout + stderr),
    ]);
    expect(shown).toMatch(/A feed failed/);
    expect(shown).not.toMatch(/must-stay-secret/);
  });
});
