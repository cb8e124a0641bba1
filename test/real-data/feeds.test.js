import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020.js';
import { beforeAll, expect, it } from 'vitest';
import {
  aiThreatFeed,
  exportIndicators,
  listRansomware,
  lookUpIndicators,
  matchComponents,
  matchesIn,
  searchIntel,
} from '#contracts';
import { useIntelBus } from '#testing/product/intel-bus.js';

const DATA = process.env.BARTIZAN_REAL_DATA;
const caller = { kind: 'admin' };
const intel = useIntelBus();
let reports;

beforeAll(async () => {
  // cves.test.js has the large files of CVEs and scores.
  const exclude = ['stix-schemas', 'nvd', 'epss', 'cve5'];
  reports = await intel.importPaths([join(DATA, 'intel'), join(DATA, 'sigma')], exclude);
}, 400_000);

const reportOn = (name) => reports.find(({ file }) => basename(file).startsWith(name));

it.each([
  ['urlhaus', 13_661],
  ['threatfox', 417],
  ['feodo-ipblocklist-2021', 750],
  ['enterprise-attack', 835 + 187 + 787],
  ['kev-07.28', 1183],
  ['ATLAS', 170 + 57],
  ['pypa', 405],
  ['cve-rules', 208],
  ['malpedia', 3683],
  ['amnesty-pegasus', 1549],
  ['ransomware-live-groups', 282],
])('accounts for every record of %s', (name, records) => {
  const { added, changed, unchanged, skipped } = reportOn(name).counts;
  expect(
    Object.values(skipped).reduce((sum, count) => sum + count, added + changed + unchanged),
  ).toBe(records);
});

it('fails on no file, and takes no other table for a list of indicators', () => {
  expect(
    reports.filter(
      ({ outcome, formats }) => outcome === 'failed' || formats?.includes('Indicator list'),
    ),
  ).toEqual([]);
});

it('finds CVE-2023-29374 in langchain 0.0.131 and not in 0.0.132', async () => {
  const components = ['0.0.131', '0.0.132'].map((version) => ({
    ecosystem: 'PyPI',
    name: 'LangChain',
    version,
  }));
  const reply = await intel.send(matchComponents, { caller, components });
  const hasIt = ({ advisories }) => advisories.some(({ id }) => id === 'CVE-2023-29374');
  expect(matchesIn(reply).map(hasIt)).toEqual([true, false]);
});

it('makes no indicator of GitHub', async () => {
  const values = ['github.com', 'raw.githubusercontent.com', 'https://github.com/'];
  expect((await intel.send(lookUpIndicators, { caller, values })).data.items).toEqual([]);
});

it('merges groups across sources', async () => {
  const { items } = (await intel.send(listRansomware, { caller, query: { limit: 1000 } })).data;
  const named = (name) =>
    items.filter((one) => [one.name, ...one.aliases].some((alias) => alias.toLowerCase() === name));
  expect(named('alphv')).toMatchObject([{ name: 'BlackCat' }]);
  expect(named('akira')).toMatchObject([
    { ioc_count: 37, cves: expect.arrayContaining(['CVE-2023-20269']) },
  ]);
  expect(named('qilin')[0].ioc_count).toBe(11);
  const found = await intel.send(searchIntel, {
    caller,
    query: { q: 'Cozy Bear', type: 'actor', limit: 1 },
  });
  expect(found.data.items).toMatchObject([{ name: 'APT29' }]);
});

it.each(['prompt_attacks', 'agent_threats', 'ai_cves', 'model_advisories'])(
  'fills %s',
  async (type) => {
    expect(
      (await intel.send(aiThreatFeed, { caller, query: { type, limit: 1 } })).total,
    ).toBeGreaterThan(20);
  },
);

it('exports STIX that passes the OASIS schemas', async () => {
  const folder = join(DATA, 'intel/stix-schemas/schemas');
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  const ids = {};
  for (const name of readdirSync(folder, { recursive: true }).filter((one) =>
    one.endsWith('.json'),
  )) {
    const schema = JSON.parse(readFileSync(join(folder, name)));
    ajv.addSchema(schema);
    ids[basename(name, '.json')] = schema.$id;
  }
  const objects = [];
  for (let after = null, isLast = false; !isLast; isLast = after === null) {
    const page = await intel.send(exportIndicators, {
      caller,
      query: { include_expired: true },
      format: 'stix',
      after,
    });
    objects.push(
      ...[...page.entries, ...Object.values(page.shared)].map((json) => JSON.parse(json)),
    );
    after = page.next;
  }
  expect(objects.length).toBeGreaterThan(16_000);
  expect(objects.filter((object) => !ajv.validate(ids[object.type], object)).slice(0, 3)).toEqual(
    [],
  );
  expect(ajv.validate(ids.indicator, { ...objects[0], valid_from: 'yesterday' })).toBe(false);
});
