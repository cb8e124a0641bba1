import { beforeAll, expect, test } from 'vitest';
import { useProduct } from '#testing/product/product.js';
import { cveRecord, fileWith } from '#testing/builders/feed-files.js';

const product = useProduct({ services: ['intel'] });
const WATCHLISTS = '/api/v1/intel/watchlists';
const SOURCES = [
  ['Acme', 'Mail Server'],
  ['Acme Corporation', 'Acme Mail Server 2019'],
  ['The Trellis Software Foundation', 'Hoe'],
  ['Palo Verde Networks, Inc.', 'Gate'],
  ['paloverdenetworks', 'gate'],
  ['Acme Friends', 'Club'],
  ['Jardin S.A.', 'Serre'],
  ['Acme', 'Mail Server 2016'],
];
const idOf = (at) => `CVE-2025-${10_000 + at}`;
const MANY = Array.from({ length: 300 }, (_, at) => 100 + at);

let account;
beforeAll(async () => {
  const record = (at, vendor, name, before) => {
    const versions = [
      { version: '0', lessThan: before, status: 'affected', versionType: 'custom' },
    ];
    return JSON.stringify(
      cveRecord(idOf(at), { cna: { affected: [{ vendor, product: name, versions }] } }),
    );
  };
  const records = [
    ...SOURCES.map(([vendor, name], at) => record(at, vendor, name, '2.5')),
    ...MANY.map((at) => record(at, 'Glass Ltd', 'Panes', `10.0.${at}`)),
  ];
  expect((await product.run('import', fileWith(`${records.join('\n')}\n`))).code).toBe(0);
  account = await product.account('ENTERPRISE');
});

async function withList(input, use) {
  const { data } = (await account.post(WATCHLISTS, input).expect(201)).body;
  return Promise.resolve(use(data)).finally(() => account.delete(`${WATCHLISTS}/${data.id}`));
}

async function listed(query) {
  const ids = [];
  for (let cursor = ''; cursor !== null;) {
    const { data } = (
      await account.get('/api/v1/intel/live', { limit: 7, cursor, ...query }).expect(200)
    ).body;
    ids.push(...data.items.map(({ id }) => id));
    cursor = data.next_cursor;
  }
  return ids.sort();
}

test.each([
  [{ vendor: 'Acme Corporation' }, [0, 1, 7]],
  [{ vendor: 'Acme Electronics Co., Ltd.' }, [0, 1, 7]],
  [{ vendor: 'ACME, Inc.', product: 'Mail Server' }, [0, 1, 7]],
  [{ vendor: 'Acme', product: 'Acme Mail Server' }, [0, 1, 7]],
  [{ vendor: 'Acme', product: 'Acme Mail Server 2019' }, [0, 1]],
  [{ vendor: 'Acme', product: 'Mail Server 2019', version: '2.4' }, [0, 1]],
  [{ vendor: 'Trellis' }, [2]],
  [{ vendor: 'Trellis Project', product: 'Hoe', version: '2.4' }, [2]],
  [{ vendor: 'Trellis Project', product: 'Hoe', version: '2.5' }, []],
  [{ vendor: 'Palo Verde' }, [3, 4]],
  [{ vendor: 'Jardin' }, [6]],
])('%j finds its threats under any legal form', (entry, found) =>
  withList({ entries: [entry] }, async ({ id, unmatched }) => {
    expect([await listed({ watchlist: id }), unmatched]).toEqual([found.map(idOf), []]);
  }),
);

test("so does the list's own filter", async () => {
  expect(await listed({ vendor: 'Acme GmbH & Co. KG' })).toEqual([0, 1, 7].map(idOf));
  expect(await listed({ vendor: 'Nobody' })).toEqual([]);
});

test('an entry that matches nothing is marked, with the nearest names', () => {
  const entries = [
    { vendor: 'Acme' },
    { vendor: 'Trelis' },
    { vendor: 'Jardin', product: 'Sere' },
    { vendor: 'Buyer', product: 'Club' },
    { vendor: 'Zzz' },
  ];
  return withList({ entries }, ({ unmatched, suggestions }) => {
    expect(unmatched).toEqual([1, 2, 3, 4]);
    expect(suggestions).toEqual([
      { index: 1, names: [{ vendor: 'The Trellis Software Foundation' }] },
      { index: 2, names: [{ vendor: 'Jardin S.A.', product: 'Serre' }] },
      { index: 3, names: [{ vendor: 'Acme Friends', product: 'Club' }] },
    ]);
  });
});

test.each(['published', 'priority'])(
  'a thousand versions list each threat once, page by page, by %s',
  (order) => {
    const entries = Array.from({ length: 1000 }, (_, at) => ({
      vendor: 'Glass',
      product: 'Panes',
      version: `10.0.${370 + at}`,
    }));
    return withList({ entries }, async ({ id }) => {
      const sort = order === 'priority' ? order : undefined;
      expect(await listed({ watchlist: id, sort })).toEqual(
        MANY.filter((at) => at > 370).map(idOf),
      );
      const { data } = (await account.get('/api/v1/intel/rules', { watchlist: id, limit: 5 })).body;
      expect(data.cves).toMatchObject({ total: 29 });
    });
  },
);

test.each([
  ['Name,Publisher,Owner\nHoe,Trellis,IT', [{ vendor: 'Trellis', product: 'Hoe' }], ['Owner']],
  ['Name,Software,Vendor\nPC-7,Hoe,Trellis', [{ vendor: 'Trellis', product: 'Hoe' }], ['Name']],
  [
    'Trellis,Hoe\nAcme,Publisher',
    [
      { vendor: 'Trellis', product: 'Hoe' },
      { vendor: 'Acme', product: 'Publisher' },
    ],
    [],
  ],
  [
    'Acme,Publisher,2019,PC-7',
    [{ vendor: 'Acme', product: 'Publisher', version: '2019' }],
    ['column 4'],
  ],
])('the CSV %j keeps every entry, and names the columns that it leaves', (csv, entries, unused) =>
  withList({ csv }, (list) =>
    expect([list.entries, list.unused_columns]).toEqual([entries, unused]),
  ),
);

test('a stray quote in a CSV is refused by its line', async () => {
  const { body } = await account.post(WATCHLISTS, {
    csv: 'vendor,product\nAcme,"Mail\nTrellis,Hoe\nJardin,"Serre"',
  });
  expect(body.message).toContain('line 2 has a quote that is not closed');
});
