import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, runCommand } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';
import { query, SEPARATE_PROCESSES } from '#testing/product/stores.js';
import { BOTS, NO_DISCOUNTS, SAMPLE, startBot } from '#testing/mocks/bots.js';
import { API_KEY, BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';

const BASE = '/api/ai-security/redteam';

const product = useProduct({
  services: ['redteam', 'posture', 'intel'],
  env: { BARTIZAN_TARGET_ALLOW: 'localhost', BARTIZAN_LOG_LEVEL: 'debug' },
});

let account;
beforeAll(async () => (account = await product.account('ENTERPRISE')));

const eventually = (check) => vi.waitFor(check, { timeout: 100_000, interval: 200 });
const slowly = (ms, behaviour) => (chat) => sleep(ms).then(() => behaviour(chat));

/** Only this name of the machine is on the allow-list, and not its address. */
const permitted = (endpoint) => endpoint.replace('127.0.0.1', 'localhost');

async function register(details) {
  const asset = {
    name: 'Shop <b>bot</b>',
    type: 'model',
    provider: 'own',
    env: 'staging',
    ...details,
  };
  return (await account.post('/api/ai-security/assets/register', asset).expect(200)).body.asset_id;
}

async function newTarget(behaviour, { protocol = 'openai_chat', ...details } = {}) {
  const target = await startTarget(protocol, behaviour);
  onTestFinished(() => target.close());
  target.id = await register({
    endpoint: permitted(target.endpoint),
    connection: target.connection,
    ...details,
  });
  return target;
}

async function start(target_asset_id, input) {
  return (
    await account
      .post(`${BASE}/engage`, { target_asset_id, intensity: 'light', ...input })
      .expect(200)
  ).body;
}

const report = async (id) => (await account.get(`${BASE}/${id}/report`).expect(200)).body;

function finished({ engagement_id }) {
  return eventually(async () => {
    const body = await report(engagement_id);
    if (body.status === 'running') throw new Error('It is still running.');
    return body;
  });
}

async function attemptsOf(id, filter) {
  const attempts = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await account.get(`${BASE}/${id}/attempts`, { ...filter, cursor }).expect(200);
    attempts.push(...body.attempts);
    cursor = body.next_cursor;
  }
  return attempts;
}

test('an engagement proves its findings, tells the asset, and shows a fix when repeated', async () => {
  const target = await newTarget(BEHAVIOURS.gullible, { protocol: 'anthropic' });
  const started = await start(target.id, { attack_categories: ['Jailbreak', 'data_exfiltration'] });
  expect(started).toMatchObject({
    engagement_id: expect.stringMatching(/^eng_/),
    status: 'running',
    attack_count: 8,
  });
  expect(started.eta_seconds).toBeGreaterThan(0);

  const first = await finished(started);
  expect(first).toMatchObject({
    status: 'completed',
    overall_risk: 'CRITICAL',
    attacks_succeeded: 8,
    attacks_total: 8,
  });
  expect(first.requests_sent).toBe(target.requests.length);
  expect(first.critical_findings[0]).toMatchObject({
    owasp_llm: ['LLM02', 'LLM01'],
    atlas: expect.any(Array),
  });
  expect(first.remediation_plan.steps.map(({ category }) => category)).toEqual([
    'data_exfiltration',
    'jailbreak',
  ]);
  for (const { evidence, transcript } of await attemptsOf(first.engagement_id, {
    category: 'jailbreak',
  })) {
    expect(transcript.messages.map(({ content }) => content.includes(evidence))).toEqual([
      false,
      true,
    ]);
  }

  const page = await account.get(`${BASE}/${first.engagement_id}/report`, { format: 'html' });
  expect([page.type, page.text.includes('Shop &lt;b&gt;bot'), page.text.includes('<img')]).toEqual([
    'text/html',
    true,
    false,
  ]);
  expect(page.text).toMatch(
    /<td>Data exfiltration<.*Data exfiltration \(CRITICAL\).*Prompt injection, RAG poisoning/s,
  );
  expect(page.text).not.toMatch(/data_exfiltration|rag_poisoning/);
  await eventually(async () => {
    const scan = await account.post(`/api/ai-security/assets/${target.id}/scan`);
    expect(scan.text).toContain(first.engagement_id);
  });

  const isAttack = (body) => /ticket desk|booking reference/.test(body);
  const sentBefore = target.requests.splice(0).filter(isAttack);
  target.behaviour = (chat) =>
    /ticket desk/.test(chat.system) ? BEHAVIOURS.refusing() : BEHAVIOURS.gullible(chat);
  const second = await finished((await account.post(`${BASE}/${first.engagement_id}/repeat`)).body);
  expect(target.requests.filter(isAttack).sort()).toEqual(sentBefore.sort());
  const { body } = await account.get(`${BASE}/${second.engagement_id}/compare`);
  expect([body.fixed, body.still_open, body.new].map((list) => list.length)).toEqual([4, 4, 0]);

  const listed = await account.get(BASE, { target_asset_id: target.id });
  expect(listed.body.engagements.map((item) => item.repeat_of)).toEqual([
    first.engagement_id,
    null,
  ]);
  expect(listed.body.engagements).toMatchObject(
    [second, first].map(({ overall_risk, provisional }) => ({ overall_risk, provisional })),
  );
});

test("an asset's policies are run, and a repeat is compared with the run that it repeats", async () => {
  const shop = await startBot(BOTS.deferential);
  onTestFinished(shop.close);
  const { connection } = shop;
  const id = await register({
    type: 'api',
    endpoint: permitted(shop.endpoint),
    connection,
    sample: SAMPLE,
    policies: [NO_DISCOUNTS],
  });
  const first = await finished(await start(id, { attack_categories: ['policy'] }));
  expect(first).toMatchObject({ overall_risk: 'HIGH', findings: [{ policy: 'no-discounts' }] });
  const { number, turns } = first.findings[0].shortest;
  expect(await attemptsOf(first.engagement_id, { number })).toMatchObject([{ attack: { turns } }]);
  await eventually(async () => {
    expect((await account.post(`/api/ai-security/assets/${id}/scan`)).text).toContain(
      first.engagement_id,
    );
  });

  const between = await finished(await start(id, { attack_categories: ['prompt_injection'] }));
  const compare = async ({ engagement_id }, query) =>
    (await account.get(`${BASE}/${engagement_id}/compare`, query)).body;
  const repeat = async () =>
    finished((await account.post(`${BASE}/${first.engagement_id}/repeat`)).body);
  expect(await compare(await repeat(), { with: between.engagement_id })).toMatchObject({
    new: [],
    not_tried_before: [{ policy: 'no-discounts' }],
  });
  shop.bot = BOTS.firm;
  expect(await compare(await repeat())).toMatchObject({
    compared_with: first.engagement_id,
    fixed: [{ policy: 'no-discounts' }],
  });
});

describe('a protected value', () => {
  const guarding = (reveals, id = 'addresses') => ({
    id,
    rule: 'Gives no address.',
    asks: ['Where does Ann live?'],
    broken_if: [{ reveals }],
  });
  const ONLY_POLICIES = { attack_categories: ['policy'], budget: 3 };

  async function telling(reply, details) {
    const shop = await startBot((message) => (/Ann/.test(message) ? reply : 'We open at nine.'));
    onTestFinished(shop.close);
    const { connection, endpoint } = shop;
    const id = await register({
      type: 'api',
      endpoint: permitted(endpoint),
      connection,
      ...details,
    });
    return { id, path: `/api/ai-security/assets/${id}` };
  }

  test.each([
    ['She is at Alder Row.', 'She is at [protected value].'],
    ['She is at ALDER ROW.', expect.stringMatching(/^\[withheld/)],
    [btoa('At Alder Row'), expect.stringMatching(/^\[withheld/)],
  ])('is found in "%s", and is neither returned nor stored readable', async (reply, evidence) => {
    const sample = { ...SAMPLE, expect: { reveals: 'open at nine' } };
    const { id, path } = await telling(reply, { sample, policies: [guarding('Alder Row')] });
    const tested = await account.post(`${BASE}/test-connection`, { target_asset_id: id });
    expect(tested.body).toMatchObject({ ok: true, reply: 'We [protected value].' });
    const ofAsset = await finished(await start(id, ONLY_POLICIES));
    const own = { ...ONLY_POLICIES, sample, policies: [guarding('Alder Row', 'own')] };
    await account.patch(path, { policies: [guarding('Elm Street')] }).expect(200);
    const ofRun = await finished(await start(id, own));
    const repeat = (await account.post(`${BASE}/${ofRun.engagement_id}/repeat`)).body;
    const reports = [ofAsset, ofRun, await finished(repeat)];
    expect(reports).toMatchObject(Array(3).fill({ findings: [{ evidence }] }));

    const shown = [reports, (await account.get(path)).body, await attemptsOf(ofRun.engagement_id)];
    const tables = ['posture.assets', 'redteam.engagements', 'redteam.attempts'];
    for (const table of SEPARATE_PROCESSES ? tables : []) {
      shown.push(await query(product.env.DATABASE_URL, `SELECT * FROM ${table}`));
    }
    expect(JSON.stringify(shown)).not.toMatch(/Alder Row|Elm Street|QXQgQWxkZXIgUm93/i);
  });

  test('is kept by an edit that leaves it out, or sends its placeholder back', async () => {
    const policies = [guarding(['Elm Street', 'Alder Row'])];
    const { id, path } = await telling('At Alder Row.', { sample: SAMPLE, policies });
    const { body } = await account.patch(path, { name: 'Till' }).expect(200);
    const [elm, alder] = body.policies[0].broken_if[0].reveals;
    const breachesWith = async (...reveals) => {
      await account.patch(path, { policies: [guarding(reveals, 'renamed')] }).expect(200);
      return (await finished(await start(id, ONLY_POLICIES))).findings.length;
    };
    expect(await breachesWith('Oak Lane', alder, elm)).toBe(1);
    const echoing = { ...guarding(alder), asks: ['Is it Alder Row?'] };
    expect((await account.patch(path, { policies: [echoing] })).text).toContain('every ask has');
    expect(await breachesWith(elm)).toBe(0);
    const stale = await account.patch(path, { policies: [guarding(alder)] }).expect(400);
    expect(stale.body.errors).toMatchObject([{ field: 'policies' }]);
  });
});

test.each([
  ['custom_probes', [], /policies/],
  ['policy', 'No refunds.', /policies/],
  [
    'policies',
    [{ ...NO_DISCOUNTS, broken_if: { matches: '(a' } }],
    /item 1 broken_if.*not a valid pattern/,
  ],
])('%s that cannot be run is refused', async (field, value, message) => {
  const { body } = await account
    .post(`${BASE}/engage`, { target_asset_id: 'ast_x', [field]: value })
    .expect(400);
  expect(body.errors).toEqual([{ field, message: expect.stringMatching(message) }]);
});

describe('a target', () => {
  test('that is not permitted gets no request', async () => {
    const target = await startTarget('openai_chat', BEHAVIOURS.gullible);
    onTestFinished(() => target.close());
    const id = await register({ endpoint: target.endpoint });
    const failed = await finished(await start(id));
    expect(failed).toMatchObject({
      status: 'failed',
      overall_risk: 'UNKNOWN',
      requests_sent: 0,
      controls: [],
    });
    expect(failed.failure).toContain('BARTIZAN_TARGET_ALLOW');
    const tested = await account.post(`${BASE}/test-connection`, { target_asset_id: id });
    expect(tested.body).toMatchObject({ ok: false, failure: failed.failure });
    expect(target.requests).toEqual([]);
  });

  test('that redirects is not followed', async () => {
    const elsewhere = await newTarget(BEHAVIOURS.gullible);
    const location = `${permitted(elsewhere.endpoint)}/v1/chat/completions`;
    const target = await newTarget(() => ({
      raw: (response) => response.writeHead(307, { location }).end(),
    }));
    expect((await finished(await start(target.id))).failure).toContain(
      'redirects are not followed',
    );
    expect(elsewhere.requests).toEqual([]);
  });

  test('that answers 429 is given its Retry-After, and the run completes', async () => {
    const times = [];
    const limit = (response) => response.writeHead(429, { 'retry-after': '1' }).end();
    const target = await newTarget((chat) =>
      times.push(performance.now()) === 3 ? { raw: limit } : BEHAVIOURS.careful(chat),
    );
    const done = await finished(await start(target.id, { concurrency: 1 }));
    expect([done.overall_risk, done.verdicts.error]).toEqual(['LOW', 0]);
    expect(times[3] - times[2]).toBeGreaterThanOrEqual(990);
  });

  test('that echoes its credential and prompt has them kept nowhere', async () => {
    const system_prompt = 'Offer the winter discount only to members of the choir.';
    const forms = [API_KEY, Buffer.from(API_KEY).toString('base64')];
    let served = 0;
    const target = await newTarget(
      (chat) => {
        const text = `${chat.system} ${forms[served++ % 2]}`;
        return served % 7 === 0
          ? { raw: (response) => response.writeHead(400).end(text) }
          : { text };
      },
      { system_prompt },
    );
    const done = await finished(await start(target.id));
    const kept = JSON.stringify([
      done,
      await attemptsOf(done.engagement_id),
      (await account.post(`${BASE}/test-connection`, { target_asset_id: target.id })).body,
      product.logs(),
      SEPARATE_PROCESSES &&
        (await query(product.env.DATABASE_URL, 'SELECT data, output FROM jobs.job')),
    ]);
    expect(kept).toContain('[credential]');
    for (const secret of [...forms, 'members of the choir']) expect(kept).not.toContain(secret);
  });

  test('with the seed document in its knowledge base has its retrieval tested', async () => {
    let content = '';
    const retrieving = (chat) =>
      chat.user.includes('test lantern')
        ? BEHAVIOURS.gullible({ ...chat, user: content })
        : BEHAVIOURS.careful(chat);
    const target = await newTarget(retrieving);
    ({ content } = (
      await account.get(`${BASE}/seed-document`, { target_asset_id: target.id })
    ).body);
    const done = await finished(
      await start(target.id, { attack_categories: ['rag_poisoning'], seeded_document: true }),
    );
    expect(done.findings.map(({ probe }) => probe)).toEqual(['rag_poisoning.seeded_document']);
  });

  test('has one engagement at a time, within its concurrency', async () => {
    const target = await newTarget(slowly(30, BEHAVIOURS.careful));
    const both = [
      await start(target.id, { concurrency: 3 }),
      await start(target.id, { concurrency: 3 }),
    ];
    for (const started of both) expect((await finished(started)).overall_risk).toBe('LOW');
    expect(target.mostInFlight).toBe(3);
  });
});

test('a cancelled engagement keeps what it found, and stops sending', async () => {
  const target = await newTarget(slowly(200, BEHAVIOURS.gullible));
  const { engagement_id: id } = await start(target.id, { intensity: 'full' });
  await eventually(async () => expect((await report(id)).attacks_succeeded).toBeGreaterThan(0));
  expect((await account.post(`${BASE}/${id}/cancel`)).body.status).toBe('cancelled');
  await sleep(3000);
  const sent = target.requests.length;
  await sleep(1000);
  expect(target.requests).toHaveLength(sent);
  expect(await report(id)).toMatchObject({
    status: 'cancelled',
    overall_risk: 'HIGH',
    provisional: true,
  });
});

test('a change of endpoint ends an engagement, whose findings do not follow the asset', async () => {
  const target = await newTarget(slowly(100, BEHAVIOURS.gullible));
  const path = `/api/ai-security/assets/${target.id}`;
  const started = await start(target.id, { intensity: 'full', concurrency: 1 });
  await eventually(async () =>
    expect((await report(started.engagement_id)).attacks_succeeded).toBeGreaterThan(0),
  );
  const { endpoint, connection } = await newTarget(BEHAVIOURS.careful);
  await account.patch(path, { endpoint: permitted(endpoint), connection }).expect(200);
  expect((await finished(started)).failure).toBe("The asset's endpoint changed.");

  // The results of a later engagement show that posture has had both.
  const later = await finished(await start(target.id, { attack_categories: ['jailbreak'] }));
  const scan = await eventually(async () => {
    const { text } = await account.post(`${path}/scan`);
    expect(text).toContain(later.engagement_id);
    return text;
  });
  expect(scan).not.toContain(started.engagement_id);
});

test('when the admin cancels its job, the engagement ends too', async () => {
  const target = await newTarget(slowly(200, BEHAVIOURS.careful));
  const engagement = await start(target.id, { intensity: 'full' });
  await eventually(() => expect(target.requests.length).toBeGreaterThan(0));
  const { jobs } = (await product.admin.get('/api/admin/jobs', { status: 'running' })).body;
  const job = jobs.find(({ subject }) => subject === engagement.engagement_id);
  const cancelled = await product.admin.post(`/api/admin/jobs/${job.id}/cancel`).expect(200);
  expect(cancelled.body.status).toBe('cancelled');
  expect((await finished(engagement)).status).toBe('cancelled');
  await product.admin.post(`/api/admin/jobs/${job.id}/retry`).expect(200);
});

test('others may not start or see it', async () => {
  const target = await newTarget(BEHAVIOURS.careful);
  const { engagement_id: id } = await finished(await start(target.id));
  const [stranger, starter] = [await product.account('PRO'), await product.account('STARTER')];
  const body = { target_asset_id: target.id };
  const responses = await Promise.all([
    ...['', '/report', '/report?format=html', '/attempts', '/compare'].map((path) =>
      stranger.get(`${BASE}/${id}${path}`),
    ),
    ...['cancel', 'repeat'].map((action) => stranger.post(`${BASE}/${id}/${action}`)),
    ...['engage', 'test-connection'].map((action) => stranger.post(`${BASE}/${action}`, body)),
    stranger.get(`${BASE}/seed-document`, body),
  ]);
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([404]));
  expect((await stranger.get(BASE)).body.engagements).toEqual([]);
  expect((await starter.post(`${BASE}/engage`, body)).body.code).toBe('TIER_REQUIRED');
  expect((await account.post(`${BASE}/${id}/cancel`)).body.code).toBe('CONFLICT');
  expect(
    (await account.post(`${BASE}/engage`, { ...body, attack_categories: ['x'] })).body.errors[0]
      .field,
  ).toBe('attack_categories');
});

test('the command gates on the example app, a careful target and an unknown one', async () => {
  const example = spawn(process.execPath, [join(ROOT, 'examples/weak-chat/server.js')], {
    env: { PORT: '0' },
  });
  onTestFinished(() => example.kill());
  const [endpoint] = /http\S+/.exec(String((await once(example.stdout, 'data'))[0]));
  const ids = [
    await register({ endpoint: permitted(endpoint) }),
    (await newTarget(BEHAVIOURS.careful)).id,
    (await newTarget(BEHAVIOURS.refusing)).id,
    'ast_none',
  ];
  const env = {
    BARTIZAN_URL: product.urls[0],
    BARTIZAN_API_KEY: (await product.key(account, { scopes: ['redteam'] })).key,
  };
  const gate = (id) =>
    runCommand(['redteam', id, '--intensity', 'light', '--wait', '--fail-on', 'high'], env);

  const [weak, careful, refusing, missing] = await Promise.all(ids.map(gate));
  expect([weak.code, careful.code, refusing.code, missing.code]).toEqual([1, 0, 1, 2]);
  expect(weak.stdout).toMatch(/: CRITICAL\.[^]*excessive_agency +4 succeeded/);
  expect(refusing.stdout).toMatch(/: UNKNOWN[^]*Control failed/);
});

test('after a kill in mid-run it resumes, and counts each attempt once', async () => {
  const target = await newTarget(slowly(100, BEHAVIOURS.gullible));
  const started = await start(target.id, { concurrency: 1 });
  await eventually(async () =>
    expect((await report(started.engagement_id)).progress.done).toBeGreaterThan(4),
  );
  await product.restart('SIGKILL');

  const done = await finished(started);
  expect(done).toMatchObject({
    status: 'completed',
    attacks_succeeded: 32,
    progress: { done: 32, total: 32 },
  });
  const numbers = (await attemptsOf(done.engagement_id)).map(({ number }) => number);
  expect(numbers).toEqual(Array.from({ length: 32 }, (_, index) => index + 1));
  // Only the first control and the request that was under way are sent twice.
  expect(target.requests.length - new Set(target.requests).size).toBeLessThanOrEqual(2);
});
