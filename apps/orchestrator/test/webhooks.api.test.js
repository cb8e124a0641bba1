import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DAY_MS, HOUR_MS, WebhookEvent } from '#contracts';
import { FEEDS } from '../../../dist/apps/intel/src/feeds/feeds.js';
import { Publisher } from '#testing/mocks/publisher.js';
import { daysAgo, threatFox, urlhaus, victim } from '#testing/builders/indicator-files.js';
import {
  epssFeed,
  fileWith,
  kevEntry,
  kevFeed,
  nvdFeed,
  nvdRecord,
} from '#testing/builders/feed-files.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, PASSWORD, useProduct } from '#testing/product/product.js';
import { SEPARATE_PROCESSES } from '#testing/product/stores.js';
import { answer, hang } from '#testing/mocks/receiver.js';
import { eventually, subscribe, WEBHOOKS } from '#testing/product/subscribe.js';

const publisher = new Publisher();
await publisher.start();
afterAll(() => publisher.stop());
const urlSetting = ({ id }) => [
  `BARTIZAN_FEED_${id.toUpperCase().replaceAll('-', '_')}_URL`,
  `${publisher.url}/${id}`,
];

const product = useProduct({
  services: ['orchestrator', 'intel', 'posture', 'redteam'],
  clock: true,
  env: {
    // Every feed points at the mock, and one is switched on.
    ...Object.fromEntries(FEEDS.map(urlSetting)),
    BARTIZAN_OFFLINE: '0',
    BARTIZAN_FEEDS: 'urlhaus',
    BARTIZAN_FEED_URLHAUS_KEY: 'key',
    BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1',
    BARTIZAN_TARGET_ALLOW: '127.0.0.1',
    BARTIZAN_WEBHOOK_TIMEOUT_SECONDS: '5',
    BARTIZAN_WEBHOOK_DAYS: '10',
  },
});
const load = importer(() => product.urls[0], ADMIN_KEY);

/** With a key, which outlasts the jumps of the clock. */
async function newAccount() {
  const account = await product.account('ENTERPRISE');
  return Object.assign(await product.key(account), { id: account.id, session: account });
}

let owner, other;
beforeAll(async () => ([owner, other] = await Promise.all([newAccount(), newAccount()])));

let ahead = 0;
const skipAhead = (ms) => product.setClock(Date.now() + (ahead += ms));

const ESCALATIONS = { events: ['threat.escalated'] };
const RANSOM = { knownRansomwareCampaignUse: 'Known' };
const catalogue = new Map();
let lastNumber = 70_000;

/** The KEV catalogue so far, with these entries added or replaced. */
function kevWith(...entries) {
  for (const entry of entries) catalogue.set(entry.cveID, entry);
  return kevFeed('2025-03-01', [...catalogue.values()]);
}

const newEntries = (count, fields) =>
  Array.from({ length: count }, () => kevEntry(`CVE-2025-${++lastNumber}`, fields));

const raise = (count = 1, fields = {}) => load(kevWith(...newEntries(count, fields)));

/** Alerts become deliveries in order, so once a later one has arrived, none is still on its way. */
async function untilQuiet() {
  const witness = await subscribe(other, ESCALATIONS);
  await raise(1, { vendorProject: 'Witness' });
  await witness.received(1);
}

/** What a webhook has been given to deliver, apart from the witness's alert. */
async function eventsFor(receiver, account = owner) {
  const events = [];
  for (const { id } of await receiver.list('deliveries')) {
    const { event } = (await account.get(`${receiver.path}/deliveries/${id}`)).body.data;
    if (event.data.threat?.vendor !== 'Witness') events.push(WebhookEvent.parse(event));
  }
  return events;
}

const reasonsIn = (events) =>
  Object.fromEntries(events.map(({ data }) => [data.threat.id, data.reasons]));

const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

describe('a webhook', () => {
  test('shows its secret once, and never the path of its URL', async () => {
    const hook = await subscribe(owner, { name: 'SOC', filters: { min_level: 'high' } });
    expect(hook.secret).toMatch(/^whsec_/);
    const changes = { format: 'Slack', events: ['run.ended'] };
    const { body } = await owner.patch(hook.path, changes).expect(200);
    expect(body.data).toMatchObject({
      name: 'SOC',
      format: 'slack',
      events: ['run.ended'],
      filters: { min_level: 'HIGH' },
      origin: `http://127.0.0.1:${hook.port}`,
    });
    const { text } = await owner.get(WEBHOOKS).expect(200);
    expect(text + JSON.stringify(product.logs())).not.toMatch(/whsec_|T0KEN/);
    await other.get(hook.path).expect(404);
    await owner.delete(hook.path).expect(200);
    await owner.get(hook.path).expect(404);
  });

  test('needs its own scope, a known event, and room', async () => {
    const account = await newAccount();
    const hook = await subscribe(account, { enabled: false });
    const narrow = await product.key(account.session, { scopes: ['intel:read', 'intel:write'] });
    await narrow.get(WEBHOOKS).expect(403);
    await account.patch(hook.path, { events: ['threat.exploded'] }).expect(400);
    const create = () => account.post(WEBHOOKS, { url: hook.url, enabled: false });
    const statuses = (await Promise.all(Array.from({ length: 21 }, create))).map((r) => r.status);
    expect(statuses.filter((status) => status === 409)).toHaveLength(2);
  });

  test('is signed as Standard Webhooks says, by both secrets during an overlap', async () => {
    const hook = await subscribe(owner, { name: 'Café ☕' });
    const send = async () => {
      const { body } = await owner.post(`${hook.path}/test`).expect(200);
      expect(body.data).toMatchObject({ succeeded: true, status_code: 204 });
      return hook.requests.at(-1);
    };
    const rotate = async (input) =>
      (await owner.post(`${hook.path}/rotate`, input).expect(200)).body.data.secret;
    const first = await send();
    expect(verify(hook.secret, first).data.webhook.name).toBe('Café ☕');
    expect(() => verify(hook.secret, { ...first, body: `${first.body} ` })).toThrow();

    const second = await rotate({ overlap_seconds: 30 });
    const during = await send();
    expect(verify(hook.secret, during)).toEqual(verify(second, during));
    await skipAhead(31_000);
    const after = await send();
    expect(verify(second, after).type).toBe('webhook.test');
    expect(() => verify(hook.secret, after)).toThrow();

    await rotate({ overlap_seconds: 0 });
    const last = await send();
    expect(() => verify(second, last)).toThrow();
  });

  test('is refused a private address, and follows no redirect', async () => {
    const inner = await subscribe(owner);
    const hook = await subscribe(owner, {}, answer(307, { location: inner.url }));
    const { body } = await owner.post(`${hook.path}/test`).expect(200);
    expect(body.data.error).toBe('The receiver answered 307. Redirects are not followed.');
    expect(inner.requests).toEqual([]);
    const refusal = await owner
      .patch(hook.path, { url: `https://[::1]:${inner.port}/` })
      .expect(400);
    expect(refusal.body.message).toMatch(/must be a public address/);
  });
});

describe('events', () => {
  test('KEV alerts on additions and new ransomware flags, not on a first load or a repeat', async () => {
    const hook = await subscribe(owner, ESCALATIONS);
    const ransomOnly = await subscribe(owner, { filters: { reasons: ['ransomware_use'] } });
    const [flagged, reworded, dropped, added] = newEntries(4);
    await load(kevWith(flagged, reworded, dropped));
    catalogue.delete(dropped.cveID);
    const redated = { ...reworded, dateAdded: '2025-03-01', shortDescription: 'Other words.' };
    const later = kevWith({ ...flagged, ...RANSOM }, redated, added);
    await load(later);
    await load(later);
    await untilQuiet();

    expect(reasonsIn(await eventsFor(hook))).toEqual({
      [flagged.cveID]: ['ransomware_use', 'level_raised'],
      [added.cveID]: ['added_to_kev', 'exploited', 'level_raised'],
    });
    expect(Object.keys(reasonsIn(await eventsFor(ransomOnly)))).toEqual([flagged.cveID]);
    await hook.received(3);
    const sent = hook.requests.map((request) => verify(hook.secret, request).data.threat);
    const { data } = (await owner.get(`/api/v1/intel/threats/${added.cveID}`)).body;
    expect(data).toMatchObject(sent.find(({ id }) => id === added.cveID));
  });

  test('a watchlist is hit by new and escalating CVEs of its own, and by no old one', async () => {
    const record = (id, cpe, days) =>
      nvdRecord(id, { cpe, score: 4, published: daysAgo(days), lastModified: daysAgo(0) });
    const entries = [{ vendor: 'Acme', product: 'Mail' }];
    const list = (await owner.post('/api/v1/intel/watchlists', { name: 'Ours', entries })).body
      .data;
    const terms = { events: ['watchlist.hit'] };
    const [hook, stranger] = [await subscribe(owner, terms), await subscribe(other, terms)];

    await load(
      nvdFeed([record('CVE-2026-1000', 'acme:mail', 1), record('CVE-2026-1001', null, 1)]),
    );
    await load(epssFeed('2025-03-01', { 'CVE-2026-1000': 0.3, 'CVE-2026-1001': 0.01 }));
    await load(
      nvdFeed([
        record('CVE-2026-1000', 'acme:mail', 1),
        record('CVE-2026-1001', 'acme:mail', 1),
        record('CVE-2026-1002', 'acme:mail_server', 0),
        record('CVE-2026-1003', 'acme:chat', 0),
        record('CVE-2019-1004', 'acme:mail', 2000),
      ]),
    );
    await load(epssFeed('2025-03-02', { 'CVE-2026-1000': 0.6, 'CVE-2026-1001': 0.02 }));
    await hook.received(3);
    await untilQuiet();

    const events = await eventsFor(hook);
    expect(reasonsIn(events)).toEqual({
      'CVE-2026-1000': ['epss_jump'],
      'CVE-2026-1001': ['new_match'],
      'CVE-2026-1002': ['new_match'],
    });
    expect(events.map(({ data }) => data.watchlist)).toEqual(
      Array(3).fill({ id: list.id, name: 'Ours' }),
    );
    expect(await stranger.list('deliveries')).toEqual([]);
  });

  async function register(details) {
    const asset = { name: 'Bot', type: 'model', provider: 'own', env: 'staging', ...details };
    const { body } = await owner.post('/api/ai-security/assets/register', asset).expect(200);
    return body.asset_id;
  }

  async function newTarget() {
    const target = await startTarget('openai_chat', BEHAVIOURS.gullible);
    onTestFinished(() => target.close());
    return { endpoint: target.endpoint, connection: target.connection };
  }

  test('an advisory hits the affected versions once, and again when its CVE escalates', async () => {
    const advisory = (id, aliases, name) =>
      JSON.stringify({
        ...{ id, aliases, summary: 'Runs text', published: daysAgo(0), modified: daysAgo(0) },
        affected: [
          {
            package: { ecosystem: 'PyPI', name },
            ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '2.0' }] }],
          },
        ],
      });
    const target = await newTarget();
    const using = (version) => [{ ecosystem: 'PyPI', name: 'Acme_Flow', version }];
    const id = await register({ ...target, components: using('1.5') });
    await register({ ...target, components: using('2.0') });
    const entries = [{ ecosystem: 'PyPI', package: 'acme-flow', version: '1.5' }];
    await owner.post('/api/v1/intel/watchlists', { entries }).expect(201);
    const terms = { events: ['asset.component_hit'] };
    const [hook, stranger] = [await subscribe(owner, terms), await subscribe(other, terms)];
    const watcher = await subscribe(owner, { events: ['watchlist.hit'] });

    await load(advisory('PYSEC-2026-1', [], 'acme-flow'));
    await load(advisory('GHSA-2222-3333-5555', ['CVE-2026-2000'], 'acme-flow'));
    await load(advisory('PYSEC-2026-2', ['CVE-2026-2000'], 'acme-flow'));
    await load(kevWith(kevEntry('CVE-2026-2000')));
    await Promise.all([hook.received(2), watcher.received(2)]);

    const hits = (await eventsFor(hook)).map(({ data }) => data);
    const vulnerability = { id: 'CVE-2026-2000', fixed_version: '2.0' };
    expect(hits).toMatchObject([
      { asset: { id }, vulnerability, reasons: expect.arrayContaining(['added_to_kev']) },
      { asset: { id }, vulnerability, reasons: expect.arrayContaining(['new_advisory']) },
    ]);
    const watched = (await eventsFor(watcher)).map(({ data }) => data.reasons[0]);
    expect(watched).toEqual(['added_to_kev', 'new_advisory']);
    expect(await stranger.list('deliveries')).toEqual([]);
  });

  test('new indicators come in batches, without the withheld and those of a kept source', async () => {
    const events = ['indicators.added'];
    const hook = await subscribe(owner, { events });
    const domains = await subscribe(owner, { events, filters: { indicator_types: ['domain'] } });
    const chat = await subscribe(owner, { events, format: 'slack' });
    const domain = (name, days) => [`${name}.example`, 'domain', 'Loader', days];
    const addresses = Array.from({ length: 150 }, (_, at) => [
      `203.0.114.${at}:80`,
      'ip:port',
      'Loader',
    ]);
    const redistribute = (value) =>
      product.admin.patch('/api/admin/sources/threatfox', { redistribute: value }).expect(200);

    await load(JSON.stringify(threatFox([domain('first')])));
    await redistribute(false);
    await load(JSON.stringify(threatFox([domain('kept')])));
    await redistribute(true);
    const unwanted = [
      domain('first'),
      domain('expired', 400),
      ['10.0.0.1:80', 'ip:port', 'Loader'],
    ];
    await load(JSON.stringify(threatFox([domain('fresh'), ...addresses, ...unwanted])));

    const batches = await hook.received(2);
    expect(batches.map(({ data }) => data.count).sort()).toEqual([100, 51]);
    const [{ data }] = await domains.received(1);
    expect(data.indicators).toMatchObject([{ value: 'fresh.example', confidence: 75 }]);
    const [message] = await chat.received(1);
    expect(message.text).toBe('151 new indicators from ThreatFox');
    expect(message.blocks[1].text.text).toBe('domain fresh[.]example');
    expect(await hook.list('deliveries')).toHaveLength(2);
  });

  test("a feed's first sync raises nothing, and the next one what it adds", async () => {
    const hook = await subscribe(owner, { events: ['indicators.added'] });
    for (const urls of [['http://a.example/1'], ['http://a.example/1', 'http://a.example/2']]) {
      publisher.serve('/urlhaus', urlhaus(urls));
      const { body } = await product.admin.post('/api/admin/sources/urlhaus/sync').expect(200);
      expect(body.records).toBe(urls.length);
    }
    await hook.received(1);
    expect(await eventsFor(hook)).toMatchObject([
      { data: { indicators: [{ value: 'http://a.example/2' }] } },
    ]);
  });

  test('ransomware activity is by group, and names no victim', async () => {
    const events = ['ransomware.activity'];
    const hook = await subscribe(owner, { events });
    const filters = { groups: ['Black Basta'], sectors: ['health'], countries: ['de'] };
    const narrow = await subscribe(owner, { events, filters });
    const known = victim('akira', 'Energy', 3);
    await load(JSON.stringify([known]));
    const posts = [victim('blackbasta', 'Healthcare', 1), victim('blackbasta', 'Energy', 2)];
    await load(
      JSON.stringify([
        known,
        ...posts,
        victim('akira', 'Healthcare', 1),
        victim('akira', 'Energy', 900),
      ]),
    );

    const counts = (await hook.received(2)).map(({ data }) => [data.group.name, data.count]);
    expect(Object.fromEntries(counts)).toEqual({ blackbasta: 2, akira: 1 });
    expect(JSON.stringify(hook.requests)).not.toContain('Jane Doe');
    await narrow.received(1);
    expect(await eventsFor(narrow)).toMatchObject([
      { data: { victims: [{ sector: 'Healthcare' }] } },
    ]);
  });

  test("an engagement's end goes to its owner, and a run's end to all", async () => {
    const terms = { events: ['engagement.ended', 'run.ended'] };
    const [hook, stranger] = [await subscribe(owner, terms), await subscribe(other, terms)];
    const input = { target_asset_id: await register(await newTarget()), intensity: 'light' };
    const { engagement_id } = (await owner.post('/api/ai-security/redteam/engage', input)).body;
    const [{ data }] = await hook.received(1);
    const report = (await owner.get(`/api/ai-security/redteam/${engagement_id}/report`)).body;
    expect(data).toMatchObject({
      engagement_id,
      status: 'completed',
      overall_risk: report.overall_risk,
    });
    expect(data.succeeded).toBeGreaterThan(0);

    const { job_id } = (await product.admin.post('/api/orchestrator/god-mode/run', {})).body;
    await stranger.received(1);
    expect(await eventsFor(stranger, other)).toMatchObject([
      { type: 'run.ended', data: { job_id, status: 'completed', failed_phase: null } },
    ]);
  });
});

describe('delivery', () => {
  const withStatus = (hook, status, count) =>
    eventually(async () => expect(await hook.list('deliveries', { status })).toHaveLength(count));

  const attempted = (hook, count) =>
    eventually(async () => expect(await hook.list('attempts')).toHaveLength(count));

  test('a hanging receiver with a long backlog delays no other', async () => {
    const slow = await subscribe(owner, ESCALATIONS, hang);
    await raise(300);
    await slow.received(1);
    const quick = await subscribe(owner, ESCALATIONS);
    await raise(40);
    expect(await quick.received(40)).toHaveLength(40);
    // Had they shared a line, all 300 would have been tried first.
    expect(slow.ids.length).toBeLessThan(100);
  });

  test('every event arrives under one id, through failures and a kill -9', async () => {
    const failing = await subscribe(owner, ESCALATIONS, answer(500, {}, 'Out of\ndisk'));
    const down = await subscribe(owner, ESCALATIONS);
    const hanging = await subscribe(owner, ESCALATIONS, hang);
    down.close();
    await raise(3);
    await Promise.all([attempted(failing, 3), attempted(down, 3), hanging.received(3)]);
    expect((await failing.list('attempts'))[0].error).toBe(
      'The receiver answered 500. Out of disk',
    );
    expect((await down.list('attempts'))[0].error).toMatch(/ECONNREFUSED/);

    await product.stop('SIGKILL');
    expect((await product.run('import', fileWith(kevWith(...newEntries(2))))).code).toBe(0);
    failing.behaviour = hanging.behaviour = answer(200);
    await down.listen();
    await skipAhead(10 * 60_000);
    await product.start();

    for (const hook of [failing, down, hanging]) {
      await withStatus(hook, 'delivered', 5);
      expect(hook.ids.sort()).toEqual((await hook.list('deliveries')).map(({ id }) => id).sort());
      expect(new Set(hook.events.map(({ data }) => data.threat.id)).size).toBe(5);
    }
    expect(hanging.requests.length).toBeGreaterThanOrEqual(8);
  });

  test('a downgrade or a disabled account ends deliveries at once, and deletes nothing', async () => {
    const hooks = [];
    for (const change of [{ tier: 'PRO' }, { disabled: true }]) {
      const account = await newAccount();
      const hook = await subscribe(account, ESCALATIONS, answer(503, { 'retry-after': '3600' }));
      const set = (to) => product.admin.patch(`/api/admin/accounts/${account.id}`, to).expect(200);
      hooks.push(Object.assign(hook, { account, change, set }));
    }
    const staying = await subscribe(owner, ESCALATIONS, answer(503, { 'retry-after': '3600' }));
    await raise();
    for (const hook of [...hooks, staying]) await attempted(hook, 1);
    for (const hook of hooks) await hook.set(hook.change);
    await untilQuiet();
    await skipAhead(2 * HOUR_MS);
    await attempted(staying, 3);

    for (const hook of hooks) {
      expect(hook.requests).toHaveLength(1);
      await hook.set({ tier: 'ENTERPRISE', disabled: false });
      await withStatus(hook, 'cancelled', 1);
      hook.behaviour = answer(200);
      const { body } = await hook.account.post(`${hook.path}/replay`).expect(200);
      expect(body.data.replayed).toBe(1);
      await withStatus(hook, 'delivered', 1);
      expect(hook.ids).toHaveLength(1);
    }
  });

  test('Teams gets a burst as a few cards, which name every alert', async () => {
    const hook = await subscribe(owner, { ...ESCALATIONS, format: 'teams' });
    await raise(25);
    await withStatus(hook, 'delivered', 25);
    expect(hook.events.length).toBeLessThanOrEqual(2);
    expect(new Set(JSON.stringify(hook.events).match(/CVE-\d+-\d+(?=:)/g)).size).toBe(25);
  });

  test('410 disables the webhook until its owner enables it', async () => {
    const hook = await subscribe(owner, { ...ESCALATIONS, format: 'slack' }, answer(410));
    await raise(3);
    await withStatus(hook, 'cancelled', 2);
    const { data } = (await owner.get(hook.path)).body;
    expect(data).toMatchObject({ enabled: false, disabled_reason: expect.stringContaining('410') });
    await owner.post(`${hook.path}/replay`).expect(409);
    hook.behaviour = answer(202);
    await owner.patch(hook.path, { enabled: true }).expect(200);
    await owner.post(`${hook.path}/replay`).expect(200);
    expect(await hook.received(3)).toMatchObject(Array(3).fill({ mrkdwn: false }));
  });

  test('a replay also sends what waits for its next attempt', async () => {
    const hook = await subscribe(owner, ESCALATIONS, answer(500, { 'retry-after': '1' }));
    await raise();
    await attempted(hook, 1);
    hook.behaviour = answer(200);
    expect((await owner.post(`${hook.path}/replay`).expect(200)).body.data.replayed).toBe(1);
    await withStatus(hook, 'delivered', 1);
    expect(await hook.list('deliveries')).toMatchObject([{ total_attempts: hook.requests.length }]);
  });

  test('ten attempts fail a delivery, which can be replayed until it is too old', async () => {
    const hook = await subscribe(owner, ESCALATIONS, answer(500));
    const start = Date.now() + ahead;
    await raise();
    for (let count = 1; count < 10; count++) {
      await attempted(hook, count);
      const [{ next_attempt_at }] = await hook.list('deliveries');
      await skipAhead(Date.parse(next_attempt_at) - (Date.now() + ahead));
    }
    await withStatus(hook, 'failed', 1);
    expect(Math.floor((Date.now() + ahead - start) / DAY_MS)).toBe(3);

    hook.behaviour = answer(200);
    await owner.post(`${hook.path}/deliveries/${hook.ids[0]}/replay`).expect(200);
    await withStatus(hook, 'delivered', 1);
    expect([hook.requests.length, hook.ids.length]).toEqual([11, 1]);

    await skipAhead(7 * DAY_MS);
    await attempted(hook, 0);
    expect(await hook.list('deliveries')).toEqual([]);
  });
});

test.runIf(SEPARATE_PROCESSES)(
  "a removal that the orchestrator did not hear of pauses the member's webhook before it sends",
  async () => {
    const { session } = await newAccount();
    const invited = { email: 'leaver@example.com', role: 'analyst' };
    const { token } = (await session.post('/api/account/invitations', invited).expect(201)).body;
    await product.anonymous.post('/api/auth/accept-invitation', { token, password: PASSWORD });
    const leaver = product.bearer((await product.login(invited.email).expect(200)).body.token);
    const receiver = await subscribe(leaver, ESCALATIONS);
    const { members } = (await session.get('/api/account/members')).body;
    const { id } = members.find(({ email }) => email === invited.email);

    const orchestrators = product.commands.filter(({ stdout }) => stdout.includes('orchestrator'));
    await Promise.all(orchestrators.map((command) => command.stop()));
    const removal = await session.delete(`/api/account/members/${id}`).expect(200);
    expect(removal.body.paused_webhooks).toBeNull();
    await product.restart();
    await raise();
    await eventually(async () =>
      expect((await session.get(receiver.path)).body.data.enabled).toBe(false),
    );
    expect(receiver.requests).toEqual([]);
  },
);
