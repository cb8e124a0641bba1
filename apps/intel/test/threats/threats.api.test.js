import { beforeAll, describe, expect, test } from 'vitest';
import { useProduct } from '#testing/product/product.js';
import {
  cveRecord,
  epssFeed,
  folderWith,
  kevEntry,
  kevFeed,
  nvdFeed,
  nvdMetric,
  nvdRecord,
} from '#testing/builders/feed-files.js';

const product = useProduct({ services: ['intel'], clock: true });
const NOW = '2024-06-10T08:00:00Z';
const ROOMY = { intel_per_minute: 10_000, intel_per_day: 10_000 };

let pro;
let free;

const idsOf = ({ body }) => body.data.items.map(({ id }) => id);
const detail = async (id) => (await pro.get(`/api/v1/intel/threats/${id}`).expect(200)).body.data;
const live = (query, as = pro) => as.get('/api/v1/intel/live', query);
const search = (q, more, as = pro) => as.get('/api/v1/intel/search', { q, ...more });

const exploited = Array.from({ length: 24 }, (_, day) =>
  kevEntry(`CVE-2023-${3000 + day}`, { dateAdded: `2024-05-${String(day + 1).padStart(2, '0')}` }),
);

const ssvc = (Exploitation) => ({
  metrics: [
    {
      other: {
        type: 'ssvc',
        content: { timestamp: '2024-06-01T00:00:00Z', options: [{ Exploitation }] },
      },
    },
  ],
});

beforeAll(async () => {
  await product.setClock(NOW);
  const folder = folderWith({
    'nvd.json': nvdFeed([
      nvdRecord('CVE-2021-44228', {
        text: 'Apache Log4j2 looks up JNDI names.',
        score: 10,
        cpe: 'apache:logging',
      }),
      nvdRecord('CVE-2021-4422', { text: 'A plugin for Café Müller forges requests.', score: 4.3 }),
      nvdRecord('CVE-2024-1001', {
        cpe: 'paloaltonetworks:pan-os',
        published: '2024-05-30T10:00:00.000',
      }),
      nvdRecord('CVE-2024-1002', {
        vulnStatus: 'Rejected',
        metrics: {},
        text: 'A duplicate of Log4j2.',
      }),
      nvdRecord('CVE-2024-1003', { metrics: {} }),
      nvdRecord('CVE-2024-1004', { metrics: { cvssMetricV2: [nvdMetric(10)] } }),
      nvdRecord('CVE-2024-1005', { metrics: { cvssMetricV40: [nvdMetric(9.3)] } }),
      nvdRecord('CVE-2024-1006', {
        metrics: { cvssMetricV31: [nvdMetric(5, 'Secondary'), nvdMetric(8.8)] },
      }),
      nvdRecord('CVE-2015-1007', {
        score: 2.1,
        published: '2015-01-01T00:00:00.000',
        cpe: 'microsoft:windows_10',
      }),
      nvdRecord('CVE-2024-1008', {
        text: 'Embargoed news.',
        published: '2024-06-10T02:00:00.000',
        lastModified: '2024-06-10T02:00:00.000',
      }),
    ]),
    'cve.ndjson': [
      cveRecord('CVE-2024-1009', { adp: [ssvc('active')], cna: { title: 'Assessed' } }),
    ]
      .map((record) => `${JSON.stringify(record)}\n`)
      .join(''),
    'kev.json': kevFeed('2024-06-10', [
      ...exploited,
      kevEntry('CVE-2021-44228', { dateAdded: '2021-12-10', knownRansomwareCampaignUse: 'Known' }),
      kevEntry('CVE-2010-2000', { dateAdded: '2021-11-03' }),
      kevEntry('CVE-2024-2001', { dateAdded: '2024-06-10', knownRansomwareCampaignUse: 'Known' }),
    ]),
    'epss.csv': epssFeed('2024-06-09', {
      'CVE-2021-44228': 0.97,
      'CVE-2015-1007': 0.0004,
      'CVE-2024-9999': 0.9,
    }),
  });
  expect((await product.run('import', folder)).code).toBe(0);
  pro = await product.key(await product.account('PRO', ROOMY));
  free = await product.key(await product.account('STARTER', ROOMY));
});

describe('top threats', () => {
  test('are 20, in order, and each explained', async () => {
    const { body } = await pro.get('/api/v1/intel/top-threats', { limit: 100 }).expect(200);
    const scores = body.data.items.map((item) => item.priority_score);
    expect(scores).toHaveLength(20);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(new Set(scores).size).toBeGreaterThan(18);
    for (const item of body.data.items) {
      expect(['CRITICAL', 'HIGH']).toContain(item.threat_level);
      expect(item.reasoning[0]).toMatch(/^Exploited in the wild/);
      const points = item.factors.reduce((sum, factor) => sum + factor.points, 0);
      expect(points).toBeCloseTo(item.priority_score, 1);
    }
    expect(body.as_of).toMatch(/^2024-06-10T/);
  });

  test('put recent exploitation over old', async () => {
    const top = idsOf(await pro.get('/api/v1/intel/top-threats'));
    expect(top[0]).toBe('CVE-2024-2001');
    expect(top).not.toContain('CVE-2010-2000');
  });

  test('have reasons but no factors on the Free plan', async () => {
    const [item] = (await free.get('/api/v1/intel/top-threats')).body.data.items;
    expect(item.reasoning.length).toBeGreaterThan(0);
    expect(item).not.toHaveProperty('factors');
  });
});

describe('a threat', () => {
  test('merges what each source says', async () => {
    expect(await detail('cve-2021-44228')).toMatchObject({
      title: 'Example Gateway flaw 44228',
      description: 'Apache Log4j2 looks up JNDI names.',
      cisa_kev: true,
      known_ransomware_use: true,
      provisional: false,
      cvss: { score: 10, version: '3.1', vector: 'AV:N/AC:L' },
      epss: { score: 0.97, percentile: 0.5, date: '2024-06-09' },
      kev: { date_added: '2021-12-10', due_date: '2024-04-22' },
      cwes: ['CWE-78', 'CWE-20'],
      references: ['https://example.com/advisory', 'https://example.com/more'],
      sources: [{ id: 'cisa-kev' }, { id: 'nvd' }, { id: 'epss' }],
    });
  });

  test.each([
    ['CVE-2024-1003', null, null],
    ['CVE-2024-1004', { score: 10, version: '2.0' }, 'HIGH'],
    ['CVE-2024-1005', { score: 9.3, version: '4.0' }, 'CRITICAL'],
    ['CVE-2024-1006', { score: 8.8, version: '3.1' }, 'HIGH'],
  ])('%s has the CVSS score %j', async (id, cvss, severity) => {
    expect(await detail(id)).toMatchObject({ cvss, severity });
  });

  test('is LOW only when its scores are known', async () => {
    expect(await detail('CVE-2015-1007')).toMatchObject({
      threat_level: 'LOW',
      provisional: false,
    });
    expect(await detail('CVE-2024-1003')).toMatchObject({
      threat_level: 'MEDIUM',
      provisional: true,
    });
  });

  test('counts as exploited on an SSVC assessment, without the KEV flag', async () => {
    const threat = await detail('CVE-2024-1009');
    expect(threat).toMatchObject({ cisa_kev: false, threat_level: 'CRITICAL', title: 'Assessed' });
  });

  test('that was rejected is found by id only', async () => {
    expect(await detail('CVE-2024-1002')).toMatchObject({ rejected: true, priority_score: null });
    expect(idsOf(await live({ limit: 1000 }))).not.toContain('CVE-2024-1002');
    expect(idsOf(await search('CVE-2024-1002'))).toEqual([]);
  });

  test('is not made from an EPSS row alone', async () => {
    expect((await pro.get('/api/v1/intel/threats/CVE-2024-9999')).status).toBe(404);
  });
});

describe('live', () => {
  test('pages from the newest to the oldest without gaps or repeats', async () => {
    const all = (await live({ limit: 1000 })).body.data.items;
    const dates = all.map(({ published }) => published);
    expect(dates).toEqual(dates.toSorted().reverse());

    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await live({ limit: 7, cursor }).expect(200);
      paged.push(...idsOf(page));
      cursor = page.body.data.next_cursor;
    }
    expect(paged).toEqual(all.map(({ id }) => id));
    expect(idsOf(await live())).toHaveLength(20);
  });

  test.each([
    [{ threat_level: 'low' }, ['CVE-2015-1007']],
    [{ tier: 'LOW' }, ['CVE-2015-1007']],
    [{ vendor: 'Palo Alto Networks' }, ['CVE-2024-1001']],
    [{ product: 'PAN OS' }, ['CVE-2024-1001']],
    [{ vendor: 'Microsoft', product: 'windows' }, ['CVE-2015-1007']],
    [{ product: 'win' }, []],
    [{ vendor: "o'reilly\\ & !" }, []],
    [{ kev: true, vendor: 'apache' }, ['CVE-2021-44228']],
    [{ kev: false, updated_since: '2024-06-05' }, ['CVE-2024-1008']],
    [{ changed_since: '2024-06-11' }, []],
  ])('filters by %j', async (query, ids) => {
    expect(idsOf(await live(query).expect(200))).toEqual(ids);
  });

  test.each([
    ['limit', '0'],
    ['limit', '1001'],
    ['limit', 'ten'],
    ['threat_level', 'SEVERE'],
    ['kev', 'maybe'],
    ['updated_since', 'yesterday'],
    ['cursor', 'nonsense'],
    ['cursor', Buffer.from('["0000-01-01T00:00:00Z","CVE-2024-1001"]').toString('base64url')],
  ])('refuses %s=%s', async (field, value) => {
    const { status, body } = await live({ [field]: value });
    expect([status, body.errors[0].field]).toEqual([400, field]);
  });
});

test('live can put the most urgent first, across pages', async () => {
  const first = await live({ sort: 'priority', limit: 12 });
  const second = await live({ sort: 'priority', limit: 8, cursor: first.body.data.next_cursor });
  expect([...idsOf(first), ...idsOf(second)]).toEqual(
    idsOf(await pro.get('/api/v1/intel/top-threats')),
  );
});

describe('trends', () => {
  const periods = async (query, as = pro) =>
    (await as.get('/api/v1/intel/trends', query).expect(200)).body.data.periods;
  const total = ({ published }) => Object.values(published).reduce((sum, count) => sum + count);

  test('run by week from Mondays, up to the newest data', async () => {
    const weeks = await periods();
    expect(weeks).toHaveLength(26);
    expect(weeks.slice(-7).map((week) => [week.start, week.added_to_kev])).toEqual([
      ['2024-04-29', 5],
      ['2024-05-06', 7],
      ['2024-05-13', 7],
      ['2024-05-20', 5],
      ['2024-05-27', 0],
      ['2024-06-03', 0],
      ['2024-06-10', 1],
    ]);
  });

  test('count by month what the lists hold, so no rejected CVE', async () => {
    const months = await periods({ by: 'month' });
    expect([months[0].start, months.at(-1).start]).toEqual(['2022-07-01', '2024-06-01']);
    const { items } = (await live({ limit: 1000 })).body.data;
    const expected = { CRITICAL: 0, HIGH: 0, MEDIUM: 0, LOW: 0 };
    for (const item of items) expected[item.threat_level] += item.published.startsWith('2024-03');
    expect(months.at(-4)).toMatchObject({ start: '2024-03-01', published: expected });
    expect(total(months.at(-4))).toBe(6);
  });

  test('leave out what the Free plan cannot see yet', async () => {
    const [now, delayed] = [(await periods()).at(-1), (await periods({}, free)).at(-1)];
    expect([total(now), now.added_to_kev]).toEqual([2, 1]);
    expect([total(delayed), delayed.added_to_kev]).toEqual([0, 0]);
  });
});

describe('search', () => {
  test.each([
    ['log4j', ['CVE-2021-44228']],
    ['LOG4J2 jndi', ['CVE-2021-44228']],
    ['forged request', ['CVE-2021-4422']],
    ['cafe muller', ['CVE-2021-4422']],
    ['embarg', ['CVE-2024-1008']],
    ['PAN-OS', ['CVE-2024-1001']],
    ['cve-2021-44228', ['CVE-2021-44228']],
    ['44228', ['CVE-2021-44228']],
    ['2021-442', ['CVE-2021-44228', 'CVE-2021-4422']],
    ['CVE‑2021‑4422', ['CVE-2021-4422', 'CVE-2021-44228']],
    ['cve-2015', ['CVE-2015-1007']],
    ['nothing-like-it', []],
  ])('for %s', async (q, ids) => {
    expect(idsOf(await search(q).expect(200))).toEqual(ids);
  });

  test.each([
    "'; DROP TABLE intel.threats; --",
    'a & | ! (',
    ':*',
    '%',
    '_',
    '\\',
    '"',
    '<->',
    '😀',
    'the',
  ])('takes %s as text', async (q) => {
    expect(idsOf(await search(q).expect(200))).toEqual([]);
  });

  test('pages by priority, with whole words and with their starts', async () => {
    for (const q of ['gateway', 'gatew', 'CVE-2023']) {
      const first = await search(q, { limit: 20 });
      const second = await search(q, { limit: 20, cursor: first.body.data.next_cursor });
      expect([...idsOf(first), ...idsOf(second)]).toEqual(idsOf(await search(q, { limit: 100 })));
      expect(idsOf(second).length).toBeGreaterThan(0);
    }
  });

  test('needs a query, and the Pro plan for indicators', async () => {
    expect((await search('')).body.errors).toEqual([{ field: 'q', message: 'is required' }]);
    expect((await search('x', { type: 'ioc' }, free)).body.code).toBe('TIER_REQUIRED');
  });
});

describe('the 12-hour rule', () => {
  async function seenBy(client, id) {
    const lists = [
      await client.get('/api/v1/intel/top-threats'),
      await live({ limit: 1000 }, client),
      await search(id, {}, client),
    ];
    const byId = await client.get(`/api/v1/intel/threats/${id}`);
    return { listed: lists.some((list) => idsOf(list).includes(id)), status: byId.status };
  }

  const hidden = { listed: false, status: 404 };
  const shown = { listed: true, status: 200 };

  test('hides new records from the Free plan on every route', async () => {
    for (const id of ['CVE-2024-1008', 'CVE-2024-2001']) {
      expect(await seenBy(pro, id)).toEqual(shown);
      expect(await seenBy(free, id)).toEqual(hidden);
    }
    expect(idsOf(await free.get('/api/v1/intel/top-threats'))).toHaveLength(20);
  });

  test('counts from the time of publication', async () => {
    await product.setClock('2024-06-10T13:58:00Z');
    expect(await seenBy(free, 'CVE-2024-1008')).toEqual(hidden);
    await product.setClock('2024-06-10T14:00:01Z');
    expect(await seenBy(free, 'CVE-2024-1008')).toEqual(shown);
    expect(idsOf(await live({ changed_since: '2024-06-10T13:00Z' }, free))).toEqual([
      'CVE-2024-1008',
    ]);
  });

  test('counts a bare date from when it was first seen', async () => {
    await product.setClock('2024-06-10T19:58:00Z');
    expect(await seenBy(free, 'CVE-2024-2001')).toEqual(hidden);
    await product.setClock('2024-06-10T20:05:00Z');
    expect(await seenBy(free, 'CVE-2024-2001')).toEqual(shown);
  });
});
