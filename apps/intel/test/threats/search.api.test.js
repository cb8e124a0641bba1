import { beforeAll, describe, expect, test } from 'vitest';
import { kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { galaxy, victim } from '#testing/builders/indicator-files.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, useProduct } from '#testing/product/product.js';

const BASE = '/api/v1/intel';
const [FAMOUS, NEWER, LEAK, OTHER] = ['CVE-2021-1', 'CVE-2021-2', 'CVE-2021-3', 'CVE-2021-4'].map(
  (id) => id.replace(/\d$/, '100$&'),
);

const product = useProduct({ services: ['intel'] });
const load = importer(() => product.urls[0], ADMIN_KEY);

let owner;
const page = async (path, query, client = owner) =>
  (await client.get(`${BASE}/${path}`, query).expect(200)).body.data;
const found = async (query) => (await page('search', query)).items.map(({ id }) => id);

beforeAll(async () => {
  const flaw = (id, vendorProject, product, dateAdded) =>
    kevEntry(id, { vendorProject, product, dateAdded, knownRansomwareCampaignUse: 'Known' });
  await load(
    kevFeed('2025-03-01', [
      flaw(FAMOUS, 'Acme', 'Quillog', '2021-12-10'),
      flaw(NEWER, 'Acme', 'Quillog', '2025-02-28'),
      flaw(LEAK, 'Borealis', 'Tunnel', '2022-05-04'),
      flaw(OTHER, 'Borealis', 'Quillog Bridge', '2025-02-20'),
    ]),
  );
  await load(
    `| Product | CVE(s) | Ransomware Group(s) | Source(s) |\n|---|---|---|---|\n| Quillog | ${FAMOUS} ("QuillShell") | LatchBit | x |\n`,
    'matrix.md',
  );
  const modules = [
    { name: 'Tunnel Ping (Tunnelbleed) Leak', references: [LEAK], notes: { AKA: ['PINGDRIP'] } },
    { name: 'Bridge Command Injection (PowerShell)', references: [OTHER] },
  ];
  await load(JSON.stringify(modules.map((one) => ({ fullname: 'exploit/made/up', ...one }))));
  await load(JSON.stringify([victim('latchbit', 'Energy', 200), victim('mothworm', 'Energy', 90)]));
  await load(JSON.stringify(galaxy('malpedia', [{ value: 'LatchLoader', uuid: 'a' }])));
  await load('indicator,malware\nloader-host.net,LatchLoader\nother-host.net,Other\n', 'own.csv');
  owner = await product.account('ENTERPRISE');
});

describe('a search', () => {
  test.each([
    ['quillshell', FAMOUS],
    ['Tunnel bleed', LEAK],
    ['pingdrip', LEAK],
  ])('for %s finds the flaw of that name', async (q, id) => {
    expect(await found({ q })).toEqual([id]);
  });

  test('shows names, and takes no platform for one', async () => {
    expect((await page(`threats/${LEAK}`)).names).toEqual(['Tunnelbleed', 'PINGDRIP']);
    expect((await page(`threats/${OTHER}`)).names).toEqual([]);
  });

  test.each([1, 2, 20])('has the well-known match first, in pages of %i', async (limit) => {
    const byPriority = (await page('live', { sort: 'priority' })).items.map(({ id }) => id);
    const rest = byPriority.filter((id) => [NEWER, OTHER].includes(id));
    expect(byPriority[0]).not.toBe(FAMOUS);
    const ids = [];
    for (let cursor, isFirst = true; isFirst || cursor; isFirst = false) {
      const { items, next_cursor } = await page('search', { q: 'quillog', limit, cursor });
      ids.push(...items.map(({ id }) => id));
      cursor = next_cursor;
    }
    expect(ids).toEqual([FAMOUS, ...rest]);
  });

  test('keeps to a watchlist', async () => {
    const input = { name: 'Ours', entries: [{ vendor: 'Borealis' }] };
    const watchlist = (await owner.post(`${BASE}/watchlists`, input).expect(201)).body.data.id;
    expect(await found({ q: 'quillog', watchlist })).toEqual([OTHER]);
    expect(await found({ q: FAMOUS, watchlist })).toEqual([]);
    await owner.get(`${BASE}/search`, { q: 'latch', type: 'actor', watchlist }).expect(400);
  });
});

describe('groups and families', () => {
  test('are filtered by a part of a name', async () => {
    expect((await page('ransomware', { group: 'latch' })).items).toMatchObject([
      { name: 'LatchBit' },
    ]);
    expect((await page('iocs', { malware: 'latch' })).items).toMatchObject([
      { value: 'loader-host.net' },
    ]);
  });

  test('have no recent victims in old data, and the last seen comes first', async () => {
    expect((await page('ransomware')).items).toMatchObject([
      { name: 'mothworm', victims: { last_30_days: 0 } },
      { name: 'LatchBit', victims: { last_30_days: 0 } },
    ]);
  });
});

describe('private indicators', () => {
  let counts;
  beforeAll(async () => {
    const csv = [
      'indicator,tags,comment,to_ids,malware',
      'ours-host.net,case-7,Seen on a laptop,true,NightRat',
      'context-host.net,,,false,',
      'not a value,,,,',
    ].join('\n');
    counts = (await owner.post(`${BASE}/iocs/private`, { csv }).expect(200)).body.data;
  });

  test('say which row was skipped', () => {
    expect(counts).toMatchObject({ added: 2, skipped_rows: [{ row: 'not a value,,,,' }] });
  });

  const [value, pattern] = ['a@sender.example', "[email-addr:value = 'a@sender.example']"];
  const [host, hostPattern] = ['kept-host.net', "[domain-name:value = 'kept-host.net']"];
  test.each([
    [
      'a MISP event',
      {
        Event: {
          Attribute: [
            { type: 'domain', value: host, to_ids: true },
            { type: 'email-src', value, to_ids: true },
          ],
        },
      },
      [`email-src ${value}`],
    ],
    [
      'a STIX bundle',
      {
        type: 'bundle',
        id: 'bundle--5d0092c5-5f74-4287-9642-33f4c354e56d',
        objects: [
          { type: 'indicator', id: 'indicator--1', pattern: hostPattern },
          { type: 'indicator', id: 'indicator--2', pattern },
          { type: 'domain-name', id: 'domain-name--3', value: 'seen-host.net' },
        ],
      },
      [pattern, 'seen-host.net'],
    ],
    ['a JSON list', [host, 'no value'], ['no value']],
  ])('say what was skipped of %s', async (_, file, rows) => {
    const account = await product.account('ENTERPRISE');
    const { body } = await account
      .post(`${BASE}/iocs/private`, { csv: JSON.stringify(file) })
      .expect(200);
    expect(body.data).toMatchObject({ added: 1, skipped_rows: rows.map((row) => ({ row })) });
  });

  test('are found by a search, but not by another account', async () => {
    const stranger = await product.account('ENTERPRISE');
    for (const query of [{ q: 'ours-host.net' }, { q: 'NightRat', type: 'ioc' }]) {
      expect((await page('search', query)).items).toMatchObject([{ value: 'ours-host.net' }]);
      expect((await page('search', query, stranger)).items).toEqual([]);
    }
  });

  test('that are not for detection are listed, and are in no export', async () => {
    const query = { origin: 'private', include_expired: true };
    expect((await page('iocs', query)).items).toContainEqual(
      expect.objectContaining({ value: 'context-host.net', withheld: 'not for detection' }),
    );
    const { objects } = (await owner.get(`${BASE}/iocs`, { ...query, format: 'stix' })).body;
    expect(objects.filter(({ type }) => type === 'indicator')).toMatchObject([
      { name: 'ours-host.net', description: 'Seen on a laptop', labels: ['NightRat', 'case-7'] },
    ]);
  });

  test('keep their tags out of an export of shared ones', async () => {
    await owner
      .post(`${BASE}/iocs/tags`, { values: ['other-host.net'], add: ['case-8'] })
      .expect(200);
    const bundle = async (query) =>
      JSON.stringify((await owner.get(`${BASE}/iocs`, { format: 'stix', ...query })).body);
    expect(await bundle()).not.toContain('case-8');
    expect(await bundle({ tag: 'case-8' })).toContain('case-8');
  });
});
