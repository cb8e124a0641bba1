import { beforeAll, expect, test } from 'vitest';
import { folderWith } from '#testing/builders/feed-files.js';
import { useProduct } from '#testing/product/product.js';
import { mispEvent, stixIndicator } from '#testing/builders/indicator-files.js';

const product = useProduct({ services: ['intel'] });
const IOCS = '/api/v1/intel/iocs';
const [RED, STRICT, UNREAD] = [
  'marked TLP:RED',
  'marked TLP:AMBER+STRICT',
  'its marking cannot be read',
];

const ref = (uuid) => `marking-definition--${uuid}`;
const CUSTOM = ref('00000000-0000-4000-8000-000000000001');
const stix =
  (fields, ...more) =>
  (value) => ({
    objects: [
      {
        ...stixIndicator(1, `[domain-name:value = '${value}']`),
        valid_from: new Date().toISOString(),
        ...fields,
      },
      ...more,
    ],
  });
const definition = (fields) => ({ type: 'marking-definition', id: CUSTOM, ...fields });
const misp = (name) => (value) => {
  const timestamp = String(Math.floor(Date.now() / 1000));
  return mispEvent([{ type: 'domain', value, to_ids: true, timestamp, Tag: [{ name }] }]);
};
const filler = Array.from({ length: 3000 }, (_, at) => `filler${at}.example`).join('\n');

/** How a value is marked, and why it is then withheld. */
const FORMS = [
  ['a tag', (v) => `indicator,tags\n${v},"c2, TLP:RED"`, RED],
  ['a column of any such name', (v) => `Indicator,TLP Level\n${v},RED`, RED],
  ['a second column', (v) => `ioc,tlp,Sharing\n${v},green,Red`, RED],
  ['a comment cell', (v) => `ioc,comment\n${v},from a partner (TLP RED)`, RED],
  ['a title', (v) => `TLP:RED - not for sharing\nindicator,comment\n${v},seen`, RED],
  ['a comment line', (v) => `ioc,comment\n${v},seen\n# tlp:red`, RED],
  ['the footer of a long list', (v) => `${v}\n${filler}\nTLP:RED`, RED],
  ['Markdown', (v) => `**TLP:** RED\n${v}`, RED],
  ['Markdown round each word', (v) => `**TLP**: **RED**\n${v}`, RED],
  ['brackets', (v) => `TLP: [RED]\n${v}`, RED],
  ['two lines', (v) => `TLP:\nRED\n${v}`, RED],
  ['a classification', (v) => `# TLP Classification: Red\n${v}`, RED],
  ["the values' header", (v) => `Indicator (TLP:RED),comment\n${v},seen`, RED],
  ['the start of that header', (v) => `TLP:RED indicators,comment\n${v},seen`, RED],
  ['a row with a bad date', (v) => `ioc,tlp,date\n${v},red,soon\n${v},green,`, RED],
  ['a row of another type', (v) => `type,value,tlp\nmutex,abc,TLP:RED\ndomain,${v},`, null],
  ['a remark', (v) => `${v} # TLP:RED`, RED],
  ['a table with no header', (v) => `${v},RED`, RED],
  [
    'an earlier row',
    (v) => `ioc,tlp,date\n${v},red,2026-01-01\n${v},,${new Date().toISOString()}`,
    RED,
  ],
  ['a JSON envelope', (v) => ({ indicators: [v], meta: { tlp: 'red' } }), RED],
  ['a nested JSON field', (v) => [{ ioc: v, handling: { tlp: 'RED' } }], RED],
  [
    'TLP 2.0, undefined',
    stix({ object_marking_refs: [ref('e828b379-4e03-4974-9ac4-e53a884c97c1')] }),
    RED,
  ],
  [
    'a granular marking',
    stix({ granular_markings: [{ marking_ref: ref('5e57c739-391a-4eb3-b6be-7d15ca92d5ed') }] }),
    RED,
  ],
  [
    'a definition with no name',
    stix({ object_marking_refs: [CUSTOM] }, definition({ definition: { tlp: 'red' } })),
    RED,
  ],
  ['AMBER+STRICT', misp('tlp:amber+strict'), STRICT],
  ['an unknown word', (v) => `ioc,tlp\n${v},rouge`, UNREAD],
  ['an unknown tag', misp('tlp:ex:chr'), UNREAD],
  ['an unknown id', stix({ object_marking_refs: [CUSTOM] }), UNREAD],
  ['CLEAR', (v) => `TLP:CLEAR\nioc,TLP Level\n${v},white`, null],
  ['AMBER', (v) => `ioc,tlp,red_team\n${v},TLP:AMBER,no`, null],
  ['an empty cell', (v) => `ioc,tlp,classification\n${v},,phishing`, null],
  [
    'a copyright',
    stix(
      { object_marking_refs: [CUSTOM] },
      definition({ definition_type: 'statement', definition: { statement: 'Copyright Example' } }),
    ),
    null,
  ],
].map(([name, make, withheld], at) => ({
  name,
  withheld,
  value: `form${at}.example`,
  content: make(`form${at}.example`),
}));

let account, exported, output;
beforeAll(async () => {
  const files = FORMS.map(({ value, content }) => [
    value,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  const named = {
    'case-TLP-RED.txt': 'named.example',
    'expiry.csv': 'ioc,Expiration Date\nold.example,2020-01-01',
  };
  ({ output } = await product.run(
    'import',
    folderWith({ ...Object.fromEntries(files), ...named }),
  ));
  account = await product.account('ENTERPRISE');
  exported = (await account.get(IOCS, { format: 'text' })).text.split('\n');
});

const lookUp = async (value) =>
  (await account.post(`${IOCS}/lookup`, { values: [value] })).body.data.items[0];

test.each(FORMS)('$name gives $withheld', async ({ value, withheld }) => {
  expect([(await lookUp(value)).withheld, exported.includes(value)]).toEqual([
    withheld,
    withheld === null,
  ]);
});

test("a file's name marks it too, and the import says so", async () => {
  expect((await lookUp('named.example')).withheld).toBe(RED);
  expect(output).toContain('case-TLP-RED.txt is marked TLP:RED');
  expect(await lookUp('old.example')).toMatchObject({ active: false, withheld: null });
});

test('a lookup of a restricted value does not tell what its report says', async () => {
  expect(await lookUp('form3.example')).toMatchObject({ tlp: 'red', sources: [{ report: null }] });
  expect((await lookUp('form0.example')).tags).toEqual([]);
});

test('a private upload keeps its marking, also in STIX, and every value of a line', async () => {
  const csv = 'TLP:AMBER+STRICT\nown1.example own2.example\nhttps://own3.example/a';
  expect((await account.post(`${IOCS}/private`, { csv })).body.data.added).toBe(3);
  const { objects } = JSON.parse(
    (await account.get(IOCS, { origin: 'private', format: 'stix' }).buffer()).text,
  );
  const marking = objects.find(({ type }) => type === 'marking-definition');
  expect([marking.name, objects[0].object_marking_refs]).toEqual([
    'TLP:AMBER+STRICT',
    [marking.id],
  ]);

  const { data } = (
    await account.post(`${IOCS}/lookup`, { text: 'It got own3[.]example/a from 192.0.2.0/24.' })
  ).body;
  expect(data).toMatchObject({
    items: [{ value: 'https://own3.example/a' }],
    unknown: ['own3.example'],
    unreadable: ['192.0.2.0/24'],
  });
});
