import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { kevEntry, kevFeed, nvdFeed, nvdRecord } from '#testing/builders/feed-files.js';
import { saveFiles } from '#testing/product/intel-bus.js';
import { useProduct } from '#testing/product/product.js';
import * as made from '#testing/builders/indicator-files.js';

const product = useProduct({ services: ['intel'], clock: true });
const BAD_URL = 'https://github.com/someone/tool/raw/main/bad.exe';
const QUOTED_URL = "http://odd.example/it's?a=\\b";
const OBJECTS = '/taxii2/intel/collections/indicators/objects/';
let free, pro, enterprise;

async function load(files) {
  const { code, output } = await product.run('import', ...saveFiles(files));
  if (code !== 0) throw new Error(output);
}

const get = async (path, query, client = pro) =>
  (await client.get(`/api/v1/intel/${path}`, query).expect(200)).body.data;
const valuesOf = async (query) =>
  (await get('iocs', { limit: 100, ...query })).items.map(({ value }) => value).sort();
const idsOf = async (path, query, client) =>
  (await get(path, query, client)).items.map(({ id }) => id).sort();
const lookUp = async (...values) =>
  (await pro.post('/api/v1/intel/iocs/lookup', { values }).expect(200)).body.data;
const bodyOf = async (request) => {
  const response = await request
    .buffer()
    .parse((stream, done) => stream.toArray().then((parts) => done(null, Buffer.concat(parts))));
  return Object.assign(response, { json: JSON.parse(response.body) });
};

function versioned(id, name, range) {
  const cpeMatch = [
    { vulnerable: true, criteria: `cpe:2.3:a:acme:${name}:*:*:*:*:*:*:*:*`, ...range },
  ];
  return nvdRecord(id, { configurations: [{ nodes: [{ cpeMatch }] }] });
}

beforeAll(async () => {
  const limits = { intel_per_minute: 10_000, intel_per_day: 10_000 };
  [free, pro] = [await product.account('FREE', limits), await product.account('PRO', limits)];
  enterprise = await product.key(await product.account('ENTERPRISE'));
  await load({
    'kev.json': kevFeed('2024-04-02', [kevEntry('CVE-2024-0001')]),
    'nvd.json': nvdFeed([
      nvdRecord('CVE-2024-0002', { published: made.daysAgo(0.1), cpe: 'ollama:ollama' }),
      nvdRecord('CVE-2024-0003', {
        cpe: 'povray:ray',
        text: 'A crash in the ray tracer when it opens a scene.',
      }),
      versioned('CVE-2024-0004', 'router', {
        versionStartIncluding: '2.0',
        versionEndExcluding: '2.10',
      }),
      versioned('CVE-2024-0005', 'router', {}),
    ]),
    'osv.json': {
      id: 'GHSA-1',
      modified: made.daysAgo(9),
      aliases: ['CVE-2024-0006'],
      affected: [
        {
          package: { ecosystem: 'PyPI', name: 'langchain' },
          ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '0.2' }] }],
        },
      ],
    },
    'attack.json': made.ATTACK,
    'ctid.json': made.CTID,
    'atlas.yaml': made.ATLAS,
    'matrix.md': made.MATRIX,
    'ransomware.json': made.galaxy('ransomware', [
      { value: 'NightOwl', meta: { synonyms: ['Strix'] } },
      { value: 'Python' },
    ]),
    'malpedia.json': made.galaxy('malpedia', [
      { value: 'Wren (Windows)', meta: { synonyms: ['TinyBird'] } },
      { value: 'Havoc', description: 'A C2.' },
    ]),
    'victims.json': [
      made.victim('strix', 'Healthcare', 1),
      made.victim('nightowl', 'healthcare', 2),
      made.victim('nightowl', 'Not Found', 70),
      made.victim('havoc', 'Energy', 3),
    ],
    'ransomlook.json': { posts: [{ group_name: 'nightowl', discovered: made.daysAgo(1) }] },
    'threatfox.json': made.threatFox([
      ['203.0.113.5:443', 'ip:port', 'Wren'],
      ['203.0.113.6:80', 'ip:port', 'Wren', 31],
      ['c2.example', 'domain', 'Havoc'],
    ]),
    'urlhaus.csv': made.urlhaus([BAD_URL]),
    'report.json': made.REPORT,
    'event.json': made.mispEvent([{ type: 'domain', value: 'context.example', to_ids: false }]),
    'team.csv': `indicator,tags\n203.0.113[.]5,=cmd()\n${QUOTED_URL},\n10.0.0.8,\nmail.big.example,\n`,
    'top.json': made.warningList('Top sites', 'hostname', ['big.example', 'github.com']),
  });
});

describe('indicators', () => {
  it('lists the active ones, and no host for a bad URL', async () => {
    expect(await valuesOf()).toEqual(
      ['203.0.113.5', 'c2.example', made.sha256('owl'), QUOTED_URL, BAD_URL].sort(),
    );
    expect((await lookUp('github.com', 'https://github.com/')).items).toEqual([]);
  });

  it.each([
    [{ type: 'ip', include_expired: true }, ['203.0.113.5', '203.0.113.6']],
    [{ type: 'hash' }, [made.sha256('owl')]],
    [{ malware: 'tinybird' }, ['203.0.113.5']],
    [{ group: 'Strix' }, [made.sha256('owl')]],
    [{ group: 'python' }, []],
    [{ source: 'urlhaus' }, [BAD_URL]],
    [{ min_confidence: 70 }, ['203.0.113.5', 'c2.example']],
  ])('filters by %j', async (query, values) => {
    expect(await valuesOf(query)).toEqual(values);
  });

  it('pages without a gap', async () => {
    const first = await get('iocs', { limit: 3 });
    const second = await get('iocs', { limit: 3, cursor: first.next_cursor });
    expect([...first.items, ...second.items].map(({ value }) => value).sort()).toEqual(
      await valuesOf(),
    );
  });

  it('looks up defanged, expired and withheld values', async () => {
    const { items, unreadable } = await lookUp(
      '203[.]0[.]113[.]5',
      '203.0.113.6',
      '10.0.0.8',
      'mail.big.example',
      'context.example',
      'new.example',
      'what',
    );
    expect(items.map(({ active, withheld }) => [active, withheld])).toEqual([
      [true, null],
      [false, null],
      [false, 'on a warning list: private and local addresses'],
      [false, 'on a warning list: Top sites'],
      [false, 'not for detection, says its source'],
    ]);
    expect(items[0]).toMatchObject({
      query: '203[.]0[.]113[.]5',
      ports: [443],
      sources: [{ id: 'file:team.csv' }, { id: 'threatfox' }],
    });
    expect(unreadable).toEqual(['what']);
  });

  it('exports CSV in which no cell is a formula', async () => {
    const rows = parse((await pro.get('/api/v1/intel/iocs?format=csv').expect(200)).text, {
      columns: true,
    });
    expect(rows.map(({ value }) => value).sort()).toEqual(await valuesOf());
    expect(rows.find(({ type }) => type === 'ip').tags).toBe("'=cmd(); python");
  });

  it('exports a STIX bundle whose references all resolve', async () => {
    const { objects } = (await bodyOf(enterprise.get('/api/v1/intel/iocs?format=stix'))).json;
    const ids = objects.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids).toEqual(
      expect.arrayContaining(objects.flatMap(({ target_ref }) => target_ref ?? [])),
    );
    expect(objects.map(({ pattern }) => pattern)).toEqual(
      expect.arrayContaining([
        `[file:hashes.'SHA-256' = '${made.sha256('owl')}']`,
        "[url:value = 'http://odd.example/it\\'s?a=\\\\b']",
      ]),
    );
    expect(objects.find(({ type }) => type === 'attack-pattern').name).toBe('T1190');
  });

  it('gives a threat only the indicators that a source links to it, and Free none', async () => {
    expect(await get('threats/CVE-2024-0001')).toMatchObject({
      iocs: [{ value: made.sha256('owl') }],
      techniques: [
        { id: 'T1190', name: 'Exploit a Server', basis: 'curated', tactics: ['Way In'] },
      ],
    });
    expect((await get('top-threats')).items.filter(({ iocs }) => iocs)).toMatchObject([
      { id: 'CVE-2024-0001' },
    ]);
    expect(await get('threats/CVE-2024-0001', {}, free)).not.toHaveProperty('iocs');
  });

  it('keeps each tier to its routes', async () => {
    const refused = await Promise.all([
      ...['iocs', 'ransomware', 'watchlists', 'live?watchlist=all', 'search?q=x&type=ioc'].map(
        (path) => free.get(`/api/v1/intel/${path}`),
      ),
      pro.get('/api/v1/intel/iocs?format=stix'),
      pro.get(OBJECTS),
      pro.post('/api/admin/sources/urlhaus/purge'),
    ]);
    expect(refused.map(({ status }) => status)).toEqual(Array(8).fill(403));
  });
});

describe('ransomware', () => {
  it('merges aliases, and does not add up two trackers', async () => {
    const { items } = await get('ransomware');
    expect(items[0]).toMatchObject({
      name: 'Night Owl',
      aliases: expect.arrayContaining(['Strix']),
      victims: { total: 3, last_30_days: 2 },
      victim_sectors: [{ name: 'Healthcare', victims: 2 }],
      ttps: [{ id: 'T1190', name: 'Exploit a Server' }],
      cves: ['CVE-2024-0001', 'CVE-2024-0002'],
      iocs: [{ value: made.sha256('owl') }],
    });
    // The C2 framework of the same name is not the group's.
    expect(items.slice(1)).toMatchObject([{ name: 'havoc', ioc_count: 0 }]);
    expect(JSON.stringify(items)).not.toMatch(/Jane/);
  });

  it('counts use by ransomware as exploitation', async () => {
    expect(await get('threats/CVE-2024-0002')).toMatchObject({
      known_ransomware_use: true,
      cisa_kev: false,
      threat_level: 'CRITICAL',
    });
  });
});

describe('search', () => {
  it.each([
    [{ q: 'apt999' }, ['actor:quietheron']],
    [{ q: 'tiny', type: 'malware' }, ['malware:wren']],
    [{ q: 'strix' }, ['CVE-2024-0001', 'CVE-2024-0002', 'ransomware:nightowl']],
    [{ q: 'strix', type: 'cve' }, ['CVE-2024-0001', 'CVE-2024-0002']],
  ])('finds %j', async (query, ids) => {
    expect(await idsOf('search', query)).toEqual(ids);
  });

  it('finds an indicator by value for Pro only', async () => {
    expect((await get('search', { q: 'c2[.]example' })).items).toMatchObject([
      { type: 'ioc', value: 'c2.example' },
    ]);
    expect((await get('search', { q: 'c2.example' }, free)).items).toEqual([]);
  });

  it("gives Free only a group's name and its visible CVEs", async () => {
    expect((await get('search', { q: 'strix', type: 'ransomware' }, free)).items).toEqual([
      {
        id: 'ransomware:nightowl',
        type: 'ransomware',
        title: 'Night Owl',
        name: 'Night Owl',
        cves: ['CVE-2024-0001'],
      },
    ]);
  });
});

describe('the AI threat feed', () => {
  const feed = async (query, client = pro) =>
    (await client.get('/api/ai-security/threat-feed', query).expect(200)).body;

  it.each([
    ['prompt_attacks', ['ATI-2023-20051001', 'ATI-2023-20051']],
    ['agent_threats', ['ATI-2023-20053']],
    ['model_advisories', ['ATI-2016-30009']],
    ['ai_cves', ['ATI-2024-10002', 'ATI-2024-10006']],
  ])('fills %s', async (type, ids) => {
    const { feed: items, total } = await feed({ type });
    expect([items.map(({ id }) => id), total]).toEqual([ids, ids.length]);
  });

  it('marks what it derived, and delays anonymous callers', async () => {
    expect(await feed({ type: 'ai_cves' }, product.anonymous)).toMatchObject({
      total: 1,
      feed: [
        {
          severity: 'MEDIUM',
          inferred_fields: ['title', 'severity'],
          source_url: expect.stringContaining('CVE-2024-0006'),
        },
      ],
    });
  });
});

describe('watchlists', () => {
  const create = (body) => pro.post('/api/v1/intel/watchlists', body);

  it.each([
    [{ vendor: 'ACME' }, ['CVE-2024-0004', 'CVE-2024-0005']],
    [{ vendor: 'acme', product: 'Router', version: '2.9.1' }, ['CVE-2024-0004', 'CVE-2024-0005']],
    [{ vendor: 'acme', product: 'Router', version: '2.10' }, ['CVE-2024-0005']],
    [{ ecosystem: 'pip', package: 'LangChain', version: '0.1' }, ['CVE-2024-0006']],
    [{ ecosystem: 'pip', package: 'LangChain', version: '0.2' }, []],
  ])('filters by %j', async (entry, ids) => {
    const { id } = (await create({ entries: [entry] }).expect(201)).body.data;
    expect(await idsOf('live', { watchlist: id })).toEqual(ids);
  });

  it('takes a CSV as Excel saves it, and points out names that match nothing', async () => {
    const csv = Buffer.from(
      '\ufeffOur software\r\n\r\nProduct;Vendor Name\r\nGateway;Example\r\nRuoter;Acme\r\n',
      'utf16le',
    );
    const client = product.client({
      authorization: `Bearer ${pro.token}`,
      'content-type': 'text/csv',
    });
    const { data } = (await client.post('/api/v1/intel/watchlists?name=Estate', csv).expect(201))
      .body;
    expect(data).toMatchObject({ name: 'Estate', unmatched: [1] });
    expect(await idsOf('top-threats', { watchlist: data.id })).toEqual(['CVE-2024-0001']);

    await enterprise.get('/api/v1/intel/live', { watchlist: data.id }).expect(404);
    await enterprise.delete(`/api/v1/intel/watchlists/${data.id}`).expect(404);
    const renamed = await pro
      .patch(`/api/v1/intel/watchlists/${data.id}`, { name: 'New' })
      .expect(200);
    expect(renamed.body.data).toMatchObject({ name: 'New', entries: data.entries });
  });

  it('names the line that is wrong', async () => {
    const { body } = await create({ csv: 'package,version\nleft-pad,1.0\n' }).expect(400);
    expect(body.message).toMatch(/line 2 must have both a package and its ecosystem/);
  });
});

describe('the admin', () => {
  it('allow-lists a range and takes that back', async () => {
    const { body } = await product.admin
      .post('/api/admin/allow-list', { value: '203.0.113.0/24' })
      .expect(201);
    expect([body.indicators, await valuesOf({ type: 'ip' })]).toEqual([2, []]);
    await product.admin.delete(`/api/admin/allow-list/${body.id}`).expect(200);
    expect(await valuesOf({ type: 'ip' })).toEqual(['203.0.113.5']);
  });

  it('keeps a source from being redistributed', async () => {
    await product.admin.patch('/api/admin/sources/threatfox', { redistribute: false }).expect(200);
    const { items } = await get('iocs', { type: 'ip,domain' });
    expect(items).toMatchObject([
      { value: '203.0.113.5', links: [], sources: [{ id: 'file:team.csv' }] },
    ]);
    await product.admin.patch('/api/admin/sources/threatfox', { redistribute: true }).expect(200);
  });

  it('undoes one import, and keeps what other sources say', async () => {
    await product.admin.post('/api/admin/sources/file:team.csv/purge').expect(200);
    expect((await lookUp('203.0.113.5', QUOTED_URL)).items).toMatchObject([
      { sources: [{ id: 'threatfox' }] },
    ]);
    await product.admin.post('/api/admin/sources/ransomware-matrix/purge').expect(200);
    expect((await get('threats/CVE-2024-0002')).known_ransomware_use).toBe(false);
  });
});

describe('a threat that was read before it had an indicator', () => {
  it('shows one that comes later', async () => {
    const shown = async () => [
      (await get('threats/CVE-2024-0003')).iocs,
      (await get('live')).items.find(({ id }) => id === 'CVE-2024-0003').iocs,
    ];
    expect(await shown()).toEqual([undefined, undefined]);
    const later = made.threatFox([['later-host.net', 'domain', 'Unknown malware']]);
    later.data[0].tags = ['CVE-2024-0003'];
    await load({ 'later.json': later });
    expect(await shown()).toMatchObject(Array(2).fill([{ value: 'later-host.net' }]));
  });
});

describe('TAXII', () => {
  it('takes the key as a Basic password, and answers in its own media type', async () => {
    const basic = product.client({ authorization: `Basic ${btoa(`user:${enterprise.key}`)}` });
    const { headers, json } = await bodyOf(basic.get('/taxii2/'));
    expect([headers['content-type'], json.default]).toEqual([
      'application/taxii+json;version=2.1',
      expect.stringMatching(/\/taxii2\/intel\/$/),
    ]);
    const refused = await bodyOf(product.anonymous.get(OBJECTS));
    expect([refused.json.http_status, refused.headers['www-authenticate']]).toEqual([
      '401',
      expect.stringMatching(/^Basic/),
    ]);
    await basic
      .get(OBJECTS)
      .set('accept', 'application/vnd.oasis.taxii+json; version=2.0')
      .expect(406);
    await basic.get(OBJECTS).set('accept', 'application/taxii+json; version="2.1"').expect(200);
  });

  it('gives a client that polls during two imports each object exactly once', async () => {
    const list = (name) =>
      Array.from({ length: 6000 }, (_, at) => `${name}${at}.example`).join('\n');
    let importing = true;
    const imports = Promise.all([
      load({ 'a.txt': list('a') }),
      load({ 'b.txt': list('b') }),
    ]).finally(() => (importing = false));
    const received = [];
    let [after, pollsWithNews] = [undefined, 0];
    for (let isLast = false; !isLast;) {
      isLast = !importing;
      const before = received.length;
      for (let query = { added_after: after, limit: 700 }; query;) {
        const { json, headers } = await bodyOf(enterprise.get(OBJECTS, query));
        received.push(...json.objects.map(({ name }) => name));
        after = headers['x-taxii-date-added-last'] ?? after;
        query = json.more && { next: json.next };
      }
      pollsWithNews += Number(received.length > before);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    await imports;
    const all = (await pro.get('/api/v1/intel/iocs?format=text')).text.trim().split('\n');
    expect(all.length).toBeGreaterThan(12_000);
    expect(received.sort()).toEqual(all.sort());
    expect(pollsWithNews).toBeGreaterThan(1);
  });

  it('drops addresses after 30 days and keeps hashes', async () => {
    await product.setClock(made.daysAgo(-31));
    const types = async (type) =>
      (await enterprise.get('/api/v1/intel/iocs', { type })).body.data.items.length;
    expect([await types('ip'), await types('hash')]).toEqual([0, 1]);
  });
});
