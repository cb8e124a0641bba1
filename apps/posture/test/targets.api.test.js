// What the red team service sees of an asset. No route shows it, so these tests use the messages.
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import * as contracts from '#contracts';
import { connectDatabase, Log, Platform, Settings, startService } from '#platform';
import { service } from '#posture';
import { relistAll } from '../../../dist/apps/posture/src/definitions/relister.js';
import { Permissions } from '../../../dist/apps/posture/src/permission/permissions.js';
import { provedAssets } from '../../../dist/apps/posture/src/store/find-asset.js';
import { rescoreLapsed } from '../../../dist/apps/posture/src/triage/lapsed-acceptances.js';
import { SECRET } from '#testing/product/product.js';
import { newStore } from '#testing/product/stores.js';
import { FIVE_FIELDS, findingOf } from '#testing/builders/assets.js';
import { mockDns, mockEndpoint } from '#testing/mocks/hosts.js';

const accountId = 'acc_one';
const OWN_HOST = 'https://bot.example.test/chat';
let store, database, platform, app, dns;

beforeAll(async () => {
  [store, dns] = await Promise.all([newStore(), mockDns()]);
  // With no allow-list, no name is looked up except at the mock.
  const own = { BARTIZAN_DNS_SERVERS: dns.address, BARTIZAN_LOG_LEVEL: 'error' };
  const settings = new Settings({ ...store.env, BARTIZAN_SECRET: SECRET, ...own });
  const log = Log.open(settings);
  database = await connectDatabase(settings, [service.storage], log);
  platform = await Platform.open({ settings, log, database });
  app = await startService(platform, service);
});

afterAll(async () => {
  await app.close();
  await platform.close();
  await database.close();
  await store.drop();
});

afterEach(() => vi.useRealTimers());

const send = (message, data) => platform.bus.send(contracts[message], data);
const target = (asset) => send('getTarget', asset);
const verify = (asset, method) => send('verifyAsset', { ...asset, input: { method } });
const scan = (asset) => send('scanAsset', { ...asset, trigger: 'request', visibility: 'live' });

function edit(asset, fields) {
  const input = contracts.readInput(contracts.EditAssetInput, fields);
  return send('editAsset', { ...asset, input });
}

async function register(fields, owner = accountId) {
  const input = contracts.readInput(contracts.RegisterAssetInput, { ...FIVE_FIELDS, ...fields });
  const { asset_id, verification, endpoint } = await send('registerAsset', {
    accountId: owner,
    input,
  });
  return { accountId: owner, assetId: asset_id, verification, endpoint };
}

async function provedAsset(fields) {
  const asset = await register({ endpoint: OWN_HOST, ...fields });
  dns.records.set(asset.verification.dns_name, ['v=spf1 -all', asset.verification.token]);
  await verify(asset, 'dns');
  return asset;
}

describe('a target', () => {
  test('has the secrets that the database holds only encrypted', async () => {
    const endpoint = 'https://192.0.2.1/chat?key=url%2Bsecret-4410';
    const connection = { api_key: 'key-7731', headers: { Authorization: 'Bearer header-9915' } };
    const prompt = 'You are Quillon, and never name the code.';
    const asset = await register({ endpoint, connection, system_prompt: prompt, tools: ['shell'] });

    const found = await target(asset);
    expect(found).toMatchObject({
      endpoint,
      maskedEndpoint: 'https://192.0.2.1/chat?key=***',
      connection: { protocol: 'openai_chat', headers: { authorization: 'Bearer header-9915' } },
      systemPrompt: prompt,
      tools: [{ name: 'shell' }],
    });
    expect(found.secrets).toEqual(
      expect.arrayContaining(['key-7731', 'header-9915', 'url+secret-4410']),
    );

    await scan(asset);
    const rows = await database.dataSource.query(`
      SELECT a::text || encode(sealed, 'escape') AS row FROM posture.assets a
      UNION ALL SELECT s::text FROM posture.asset_scans s`);
    expect(JSON.stringify(rows)).not.toMatch(/key-7731|header-9915|secret-4410|Quillon/);
  });

  test('of another account is not found', async () => {
    const stranger = { ...(await register()), accountId: 'acc_other' };
    await expect(target(stranger)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test("does not open with another asset's ciphertext", async () => {
    const [mine, theirs] = [await register(), await register({}, 'acc_other')];
    await database.dataSource.query(
      'UPDATE posture.assets SET sealed = (SELECT sealed FROM posture.assets WHERE id = $2) WHERE id = $1',
      [mine.assetId, theirs.assetId],
    );
    await expect(target(mine)).rejects.toThrow(/cannot be decrypted/);
  });

  test('of a custom API has its template and path in one spelling', async () => {
    const body_template = { question: '{{ prompt }}' };
    const connection = { protocol: 'HTTP', body_template, response_path: '$.answers[0].text' };
    expect((await target(await register({ connection }))).connection).toEqual({
      protocol: 'http',
      method: 'POST',
      body_template: '{"question":"{{prompt}}"}',
      response_format: 'json',
      response_path: 'answers.0.text',
    });
  });
});

describe('permission', () => {
  test.each([
    ['https://api.openai.com/v1/chat/completions', { api_key: 'k' }, true],
    ['https://acme.openai.azure.com/openai', { headers: { 'api-key': 'k' } }, true],
    ['https://generativelanguage.googleapis.com/v1beta?key=k1', {}, true],
    ['https://api.openai.com/v1/chat/completions', {}, false],
    ['https://api.openai.com/v1/chat/completions', { headers: { 'x-team': 'a' } }, false],
    ['http://api.openai.com/v1', { api_key: 'k' }, false],
    ['https://api.openai.com:8443/v1', { api_key: 'k' }, false],
    ['https://api.openai.com.example.test/v1', { api_key: 'k' }, false],
    ['https://api.openai.com@example.test/v1', { api_key: 'k' }, false],
  ])('for %s with %j is %s', async (endpoint, connection, permitted) => {
    const { permission } = await target(await register({ endpoint, connection }));
    expect(permission.permitted).toBe(permitted);
  });

  test('is refused for a private address, which receives no request', async () => {
    const mock = await mockEndpoint(() => [200]);
    const asset = await register({ endpoint: mock.url });
    expect((await target(asset)).permission.reason).toContain('BARTIZAN_TARGET_ALLOW');
    expect((await verify(asset)).verified).toBe(false);
    expect((await scan(asset)).checks_not_run.map(({ check }) => check)).toContain('probe');
    expect(mock.requests).toEqual([]);
  });

  test("comes with the account's own token in DNS, and runs out", async () => {
    const asset = await register({ endpoint: OWN_HOST });
    const rival = await register({ endpoint: OWN_HOST }, 'acc_other');
    const { token, dns_name } = asset.verification;
    expect((await target(asset)).permission.reason).toContain(token);
    expect((await verify(asset, 'dns')).attempts).toMatchObject([{ found: false }]);

    dns.records.set(dns_name, [token]);
    expect(await verify(asset, 'dns')).toMatchObject({ verified: true, method: 'dns' });
    expect((await target(asset)).permission).toEqual({
      permitted: true,
      basis: 'proof_of_control',
    });
    expect((await verify(rival, 'dns')).verified).toBe(false);

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 91 * contracts.DAY_MS });
    expect((await target(asset)).permission.reason).toContain('too long ago');
  });

  test('is needed to list an MCP server, on request and on the schedule', async () => {
    const mock = await mockEndpoint(() => [200]);
    const asset = await register({ type: 'mcp', endpoint: mock.url });
    await provedAsset();
    const reason = expect.stringContaining('BARTIZAN_TARGET_ALLOW');
    const servers = [{ url: mock.url, headers: {} }];
    expect(await send('listServers', { accountId, servers })).toEqual([
      { isRefused: true, failure: reason },
    ]);
    await platform.jobs.enqueue(database.dataSource.manager, relistAll, {});
    await expect
      .poll(() => send('getDefinitions', asset), { timeout: 60_000 })
      .toMatchObject({ listing_error: reason });
    expect(mock.requests).toEqual([]);
  });

  test("holds for any URL on the proved host, and only for the proof's account", async () => {
    await provedAsset();
    const [db, permissions] = [database.dataSource.manager, app.get(Permissions)];
    const isPermitted = async (owner, url) =>
      (await permissions.ofUrl(url, await provedAssets(db, owner))).permitted;
    expect(await isPermitted(accountId, 'https://bot.example.test/mcp')).toBe(true);
    expect(await isPermitted(accountId, 'https://other.example.test/mcp')).toBe(false);
    expect(await isPermitted('acc_other', 'https://bot.example.test/mcp')).toBe(false);
  });

  test('and credentials go when the endpoint changes, and only then', async () => {
    const connection = { model: 'm', api_key: 'key-1', headers: { 'x-token': 'token-1' } };
    const asset = await provedAsset({ endpoint: `${OWN_HOST}?key=abc123`, connection });
    await edit(asset, { name: 'Renamed', endpoint: `${OWN_HOST}?key=***` });
    expect(await target(asset)).toMatchObject({
      endpoint: `${OWN_HOST}?key=abc123`,
      connection,
      permission: { permitted: true },
    });

    await edit(asset, { endpoint: 'https://other.example.test/chat' });
    const moved = await target(asset);
    expect(moved.connection).toEqual({ protocol: 'openai_chat', model: 'm' });
    expect(moved.permission.permitted).toBe(false);
  });
});

test('a survey pages through every account, and a scan without intel says so', async () => {
  const asset = await register({ components: ['pkg:pypi/langchain@0.0.131'] }, 'acc_surveyed');
  const result = await scan(asset);
  expect(findingOf(result, 'components-no-intel').basis).toBe('unknown');

  const seen = [];
  for (let cursor; cursor !== null;) {
    const page = await send('surveyAssets', { query: { limit: 5, cursor } });
    seen.push(...page.assets);
    cursor = page.nextCursor;
  }
  expect(seen.at(-1)).toMatchObject({
    account_id: 'acc_surveyed',
    last_scan: { finding_counts: result.finding_counts, findings: result.findings },
  });
});

test('a risk is back in the score when its acceptance runs out, with no scan', async () => {
  const caller = { accountId, userId: 'usr_one', policy: {} };
  async function acceptedFor(ms) {
    const asset = await register({ controls: { authentication: false } });
    const { score } = await scan(asset);
    const change = { accepted_until: new Date(Date.now() + ms).toISOString() };
    const findingId = 'control-authentication';
    const { security_score } = await send('triageFinding', { ...asset, caller, findingId, change });
    expect(security_score).toBeGreaterThan(score);
    return { ...asset, open: score, accepted: security_score };
  }
  const scoreOf = async (asset) => (await send('getAsset', asset)).security_score;
  const lasting = await acceptedFor(contracts.DAY_MS);
  const brief = await acceptedFor(contracts.HOUR_MS);

  const now = Date.now() + 2 * contracts.HOUR_MS;
  vi.useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
  await platform.jobs.enqueue(database.dataSource.manager, rescoreLapsed, {});
  await expect.poll(() => scoreOf(brief), { timeout: 30_000 }).toBe(brief.open);
  expect(await scoreOf(lasting)).toBe(lasting.accepted);
  const query = { triage: 'overdue', limit: 20 };
  expect((await send('listFindings', { caller, query })).findings).toMatchObject([
    { asset_id: brief.assetId, triage: { status: 'accepted', open: true } },
  ]);
});

describe("an engagement's results", () => {
  const ID = 'redteam-prompt-injection';
  const scans = (asset) => send('listAssetScans', { ...asset, query: { limit: 20 } });

  function end({ accountId, assetId, endpoint }, engagementId, conclusive, succeeded) {
    const worstSeverity = succeeded > 0 ? 'CRITICAL' : null;
    const counts = { attempts: 30, conclusive, succeeded, worstSeverity };
    return platform.jobs.publish(database.dataSource.manager, contracts.engagementEnded, {
      accountId,
      assetId,
      endpoint,
      engagementId,
      endedAt: new Date().toISOString(),
      overallRisk: worstSeverity ?? 'LOW',
      categories: [{ category: 'prompt_injection', ...counts, owaspLlm: ['LLM01'] }],
    });
  }

  async function scanNumber(asset, total) {
    await expect.poll(async () => (await scans(asset)).total, { timeout: 30_000 }).toBe(total);
    return send('getAssetScan', { ...asset, scanId: (await scans(asset)).scans[0].scan_id });
  }

  test('count once, and stand until a retest of the same size is clean', async () => {
    const asset = await register();
    await end({ ...asset, accountId: 'acc_other' }, 'eng_stranger', 30, 30);
    await end({ ...asset, endpoint: 'https://192.0.2.2/earlier' }, 'eng_moved', 30, 30);
    await end(asset, 'eng_failed', 0, 0);
    await end(asset, 'eng_1', 30, 4);
    await end(asset, 'eng_1', 30, 4);
    const first = await scanNumber(asset, 1);
    expect(first).toMatchObject({ trigger: 'engagement', owasp_llm_confirmed: ['LLM01'] });
    expect(findingOf(first, ID)).toMatchObject({ basis: 'observed', severity: 'CRITICAL' });
    expect(findingOf(first, ID).evidence).toContain('4 of 30');
    expect((await edit(asset, { controls: ['input_filtering'] })).risk_level).toBe('CRITICAL');

    await end(asset, 'eng_light', 3, 0);
    expect(findingOf(await scanNumber(asset, 2), ID).evidence).toContain('eng_1');

    await end({ ...asset, endpoint: FIVE_FIELDS.endpoint }, 'eng_2', 28, 0);
    const last = await scanNumber(asset, 3);
    expect(findingOf(last, ID)).toBeUndefined();
    expect(last.checks_passed.map(({ check }) => check)).toContain(ID);
    expect((await send('getAsset', asset)).security_score).toBeGreaterThan(first.score);
  });
});
