import { beforeAll, expect, test } from 'vitest';
import {
  epssFeed,
  fileWith,
  kevEntry,
  kevFeed,
  nvdFeed,
  nvdRecord,
} from '#testing/builders/feed-files.js';
import { inParallel } from '#testing/product/client.js';
import { useProduct } from '#testing/product/product.js';
import { indicatorBundle } from '#testing/builders/indicator-bundle.js';

const HISTORY = '/api/threat-intel/playbooks/history';
const path = (id) => `/api/threat-intel/${id}/playbook`;

const product = useProduct({ services: ['intel'] });

const entry = (id, vendorProject, name, flaw, more) =>
  kevEntry(id, {
    vendorProject,
    product: name,
    vulnerabilityName: `${name} ${flaw}`,
    shortDescription: flaw,
    cwes: [],
    ...more,
  });

const FOUR = [
  entry('CVE-2024-1001', 'Example', 'Edge Firewall', 'Command Injection'),
  entry('CVE-2024-1002', 'Google', 'Chromium', 'Use-After-Free'),
  entry('CVE-2024-1003', 'Microsoft', 'Windows', 'Privilege Escalation'),
  entry('CVE-2024-1004', 'Example', 'Shop Server', 'SQL Injection'),
];
const [FIREWALL, BROWSER, , SHOP] = FOUR.map(({ cveID }) => cveID);
const FRESH = 'CVE-2024-1005';
const EXTORTED = 'CVE-2024-1007';
const ADDRESS = '203.0.114.7';

async function load(...contents) {
  const { code, output } = await product.run('import', ...contents.map((text) => fileWith(text)));
  expect([code, output]).toEqual([0, expect.any(String)]);
}

beforeAll(() => {
  const cpeMatch = [
    {
      vulnerable: true,
      criteria: 'cpe:2.3:a:example:shop_server:*:*:*:*:*:*:*:*',
      versionEndExcluding: '4.2.1',
    },
  ];
  const records = [
    nvdRecord(SHOP, { text: 'SQL injection.', configurations: [{ nodes: [{ cpeMatch }] }] }),
    nvdRecord(FRESH, { published: new Date().toISOString() }),
    nvdRecord('CVE-2024-1006', { vulnStatus: 'Rejected' }),
    nvdRecord(EXTORTED),
  ];
  return load(
    kevFeed('2024-05-01', FOUR),
    nvdFeed(records),
    `| Product | CVE(s) | Ransomware Group(s) |\n|---|---|---|\n| Gateway | ${EXTORTED} | Night Owl |\n`,
    indicatorBundle(SHOP, ADDRESS, new Date().toISOString()),
  );
});

test('an anonymous caller gets a whole playbook, the same each time', async () => {
  const [first, second] = await inParallel(2, () =>
    product.anonymous.get(path(SHOP.toLowerCase())).expect(200),
  );
  expect(second.text).toBe(first.text);
  expect(first.body).toMatchObject({
    success: true,
    playbook_id: expect.stringMatching(/^pbk_/),
    persisted: false,
    stale: false,
  });

  const { playbook } = first.body;
  expect(playbook.immediate_actions.join('\n')).toMatch(
    /Shop Server 4\.2\.1[^]*by 2024-04-22: Apply the update/,
  );
  expect(playbook.incident_response_playbook).toHaveLength(4);
  expect(playbook.security_architecture_guidance.map(({ tactic }) => tactic)).toEqual([
    'Initial Access',
    'Collection',
  ]);
  expect(playbook.references[0]).toEqual({
    label: 'example.com',
    url: 'https://example.com/advisory',
  });
});

test('what is unknown is said, and so is why a rule is missing', async () => {
  const { playbook } = (await product.anonymous.get(path(BROWSER))).body;
  expect(playbook.supporting_evidence.unknown).toContain('No fixed version is known.');
  expect(playbook.detections.missing).toEqual([
    { format: 'yara', why: expect.stringContaining('No file') },
  ]);
});

test('a flaw that only a ransomware tracker reports is exploited', async () => {
  const { playbook } = (await product.anonymous.get(path(EXTORTED))).body;
  expect(playbook.supporting_evidence).toMatchObject({ cisa_kev: false, exploited: true });
  expect(playbook.executive_advisory).toContain('Attackers have used it, ransomware groups among');
});

test('four kinds of flaw differ in substance', async () => {
  const playbooks = await inParallel(
    4,
    async (index) => (await product.anonymous.get(path(FOUR[index].cveID))).body.playbook,
  );
  const parts = [
    (playbook) => playbook.immediate_actions[3],
    (playbook) => playbook.immediate_actions[4],
    (playbook) => playbook.threat_hunting_guide.purpose.replace(/CVE-[\d-]+/, ''),
    (playbook) => playbook.threat_hunting_guide.look_for.join(),
    (playbook) => playbook.incident_response_playbook[2].actions[1],
    (playbook) => playbook.supporting_evidence.techniques.map(({ id }) => id).join(),
  ];
  expect(parts.map((part) => new Set(playbooks.map(part)).size)).toEqual(parts.map(() => 4));
});

test('a saved playbook is kept, goes stale with a reason, and is regenerated as a new version', async () => {
  const [account, stranger] = [await product.account(), await product.account()];
  const firsts = await inParallel(4, () => account.get(path(FIREWALL)));
  expect(new Set(firsts.map(({ text }) => text)).size).toBe(1);
  const saved = firsts[0].body;
  expect(saved).toMatchObject({ persisted: true, stale: false, version: 1 });

  const [firewall, ...others] = FOUR;
  await load(kevFeed('2024-05-09', [{ ...firewall, notes: 'https://example.com/new' }, ...others]));
  expect((await account.get(path(FIREWALL))).body).toEqual(saved);

  await load(
    kevFeed('2024-05-10', [{ ...firewall, knownRansomwareCampaignUse: 'Known' }, ...others]),
  );
  const changes = ['Known ransomware use changed from "no" to "yes".'];
  expect((await account.get(path(FIREWALL))).body).toEqual({ ...saved, stale: true, changes });

  const { body } = await account.post(path(FIREWALL)).expect(200);
  expect(body).toMatchObject({ stale: false, version: 2 });
  expect(body.playbook.immediate_actions.at(-1)).toContain('Ransomware groups');
  expect((await account.get(HISTORY)).body.history).toMatchObject([
    { version: 2, stale: false },
    { version: 1, stale: true },
  ]);
  expect((await account.get(path(FIREWALL), { version: 1 })).body.playbook).toEqual(saved.playbook);
  expect((await stranger.get(HISTORY)).body.history).toEqual([]);
  expect((await stranger.get(path(FIREWALL), { version: 2 })).status).toBe(404);
});

test('indicators and new CVEs are for Pro only, also in what was saved before a downgrade', async () => {
  const account = await product.account('PRO');
  expect((await account.get(path(SHOP))).text).toContain(ADDRESS);
  expect((await account.get(path(FRESH))).status).toBe(200);

  await product.admin.patch(`/api/admin/accounts/${account.id}`, { tier: 'FREE' });
  await expect
    .poll(async () => (await account.get(path(FRESH))).status, { interval: 500, timeout: 10_000 })
    .toBe(404);
  for (const client of [account, product.anonymous]) {
    const { text, body } = await client.get(path(SHOP));
    expect([text.includes(ADDRESS), body.stale]).toEqual([false, false]);
    expect((await client.get(path(FRESH))).status).toBe(404);
  }
  expect((await account.get(HISTORY)).body.history.map(({ threat_id }) => threat_id)).toEqual([
    SHOP,
  ]);
});

test('refusals', async () => {
  const { anonymous } = product;
  const responses = [
    await anonymous.post(path(SHOP)),
    await anonymous.get(HISTORY),
    await anonymous.get(path('nothing')),
    await anonymous.get(path('CVE-2024-1006')),
  ];
  expect(responses.map(({ status }) => status)).toEqual([401, 401, 404, 404]);
});

test('a first EPSS score makes a saved playbook stale, and a later one does not', async () => {
  const [account, id] = [await product.account('PRO'), 'CVE-2024-7001'];
  const changes = async () => (await account.get(path(id)).expect(200)).body.changes;
  await load(nvdFeed([nvdRecord(id)]));
  await changes();
  await load(epssFeed('2024-05-11', { [id]: 0.001 }));
  expect(await changes()).toContain('Having an EPSS score changed from "no" to "yes".');
  await account.post(path(id)).expect(200);
  await load(epssFeed('2024-05-12', { [id]: 0.0011 }));
  expect((await account.get(path(id))).body.stale).toBe(false);
});
