// Generated from the route list: each audited route is called so that it succeeds.
import { TOTP } from 'otpauth';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Receiver, hang } from '#testing/mocks/receiver.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { CVE, furnish, idsInPath } from '#testing/product/belongings.js';
import { recordsIn } from '#testing/product/download.js';
import { PASSWORD } from '#testing/product/product.js';
import { fill, ROUTES } from '#testing/product/routes.js';
import { bodyFor } from '#testing/product/sample-body.js';
import { openStockedProduct } from '#testing/product/stocked-product.js';

const SECRET = 'sk-never-in-the-log';

let product, target, owner, owned, spare, silent;

beforeAll(async () => {
  product = await openStockedProduct();
  target = await startTarget('openai_chat', BEHAVIOURS.refusing);
  silent = new Receiver(hang);
  await silent.listen();
  [owner, spare] = [await product.account('ENTERPRISE'), await product.account()];
  owned = await furnish(product, owner, 'audited', target);
});

afterAll(async () => {
  target?.close();
  await silent?.close();
  await product?.close();
});

async function withFactor(step) {
  const client = await product.account();
  const { secret } = (await client.post('/api/auth/totp/setup', { password: PASSWORD })).body;
  const code = new TOTP({ secret }).generate();
  if (step === 'confirm') return { client, body: { code } };
  const { recovery_codes } = (await client.post('/api/auth/totp/confirm', { code })).body;
  return { client, body: { code: recovery_codes[0] } };
}

async function jobThatIs(status) {
  const { id } = await product.account();
  await product.admin.delete(`/api/admin/accounts/${id}`).expect(200);
  const { jobs } = (
    await product.admin.get('/api/admin/jobs', {
      status: 'waiting',
      queue: 'account-deleted.intel',
    })
  ).body;
  const last = jobs.toSorted((a, b) => b.due_at.localeCompare(a.due_at))[0];
  if (status === 'cancelled')
    await product.admin.post(`/api/admin/jobs/${last.id}/cancel`).expect(200);
  return { ids: [last.id] };
}

async function runningEngagement() {
  const asset = await owner.post('/api/ai-security/assets/register', {
    ...bodyFor({ path: '' }, owned, target),
    endpoint: silent.url,
  });
  const input = { target_asset_id: asset.body.asset_id, intensity: 'light' };
  return {
    ids: [
      (await owner.post('/api/ai-security/redteam/engage', input).expect(200)).body.engagement_id,
    ],
  };
}

async function mcpAsset() {
  const input = { ...bodyFor({ path: '' }, owned, target), type: 'mcp', connection: undefined };
  const { body } = await owner.post('/api/ai-security/assets/register', input).expect(200);
  return { ids: [body.asset_id] };
}

const ofNewAccount = async () => ({ client: await product.account() });
const allow = (value) => product.admin.post('/api/admin/allow-list', { value, reason: 'Ours' });

/** What a route needs to succeed, beyond the ids of `owned` and the sample body. */
const NEEDS = {
  'POST /api/auth/login': () => ({ body: { email: spare.email } }),
  'POST /api/auth/logout': ofNewAccount,
  'POST /api/auth/password': ofNewAccount,
  'POST /api/auth/accept-invitation': async () => ({
    body: (await owner.post('/api/account/invitations', { email: 'new@example.com' })).body,
  }),
  'POST /api/auth/totp/setup': ofNewAccount,
  'POST /api/auth/totp/confirm': () => withFactor('confirm'),
  'POST /api/auth/totp/recovery-codes': withFactor,
  'POST /api/auth/totp/disable': withFactor,
  'DELETE /api/account': async () => {
    const client = await product.account();
    return { client, body: { confirm: client.id } };
  },
  'POST /api/account/tenants': () => ({ body: { name: 'Another' } }),
  'PATCH /api/admin/accounts/{id}': () => ({ body: { tier: 'PRO' } }),
  'POST /api/admin/password-reset': () => ({ body: { email: spare.email } }),
  'POST /api/admin/jobs/{id}/cancel': () => jobThatIs('waiting'),
  'POST /api/admin/jobs/{id}/retry': () => jobThatIs('cancelled'),
  'POST /api/admin/allow-list': () => ({ body: { value: 'one.example', reason: 'Ours' } }),
  'DELETE /api/admin/allow-list/{id}': async () => ({
    ids: [(await allow('two.example')).body.id],
  }),
  'POST /api/ai-security/assets/{id}/definitions/refresh': mcpAsset,
  'POST /api/ai-security/redteam/{id}/cancel': runningEngagement,
};

/** These need a provider or a publisher, and the named tests read their entries. */
const TESTED_ELSEWHERE = {
  'POST /api/auth/sso/session': 'sso.api.test.js',
  'POST /api/admin/sources/{id}/sync': 'sync.api.test.js',
};

function idsFor({ path }) {
  const admins = { accounts: spare.id, sources: 'threatfox', support: owned.supportRequest };
  return idsInPath(path, owned) ?? [admins[/^\/api\/admin\/(\w+)/.exec(path)?.[1]] ?? CVE];
}

// Things are changed before they are deleted, and deleted before what holds them.
const turn = ({ method }) => ['get', 'patch', 'put', 'post', 'delete'].indexOf(method);
const WRITES = ROUTES.filter(
  ({ method, audit, name }) =>
    (method !== 'get' || audit) && !audit?.none && !TESTED_ELSEWHERE[name],
).toSorted((a, b) => turn(a) - turn(b) || b.path.length - a.path.length);

test('an entry says who changed what, from where, and holds no secret', async () => {
  const path = `/api/ai-security/assets/${owned.asset}`;
  await owner
    .patch(path, { env: 'dev', connection: { ...target.connection, api_key: SECRET } })
    .expect(200);
  await owner
    .post('/api/auth/password', { current_password: SECRET, new_password: SECRET })
    .expect(400);
  const { body, text } = await owner.get('/api/account/audit', { limit: 2 });
  expect(body.entries).toMatchObject([
    { action: 'password.refused', outcome: 'refused' },
    {
      action: 'asset.updated',
      actor_name: owner.email,
      address: '127.0.0.1',
      target: owned.asset,
      target_name: 'audited',
    },
  ]);
  expect(body.entries[1].changes).toEqual(
    expect.arrayContaining([
      { field: 'env', from: 'production', to: 'dev' },
      { field: 'connection.api_key', from: null, to: '(secret)' },
    ]),
  );
  expect(text).not.toContain(SECRET);
});

test("an asset's policies and connection are logged, without what they protect", async () => {
  const changesOf = async (edit) => {
    await owner.patch(`/api/ai-security/assets/${owned.asset}`, edit).expect(200);
    const { body, text } = await owner.get('/api/account/audit', { limit: 1 });
    expect(text).not.toContain(SECRET);
    return Object.fromEntries(body.entries[0].changes.map(({ field, ...rest }) => [field, rest]));
  };
  const policy = { id: 'no-key', rule: 'Keeps the key.', asks: ['The key?'] };
  const guarding = (reveals) => ({ policies: [{ ...policy, broken_if: { reveals } }] });
  const connection = { temperature: 1, extra_body: { token: SECRET } };
  expect(await changesOf({ ...guarding(SECRET), connection })).toMatchObject({
    'policy no-key': { from: null, to: { rule: policy.rule } },
    'connection.temperature': { from: null, to: 1 },
    'connection.extra_body': { to: '(secret)' },
  });
  expect(Object.keys(await changesOf(guarding(`${SECRET}-2`)))).toEqual(['policy no-key']);
  expect(await changesOf({ policies: null })).toMatchObject({ 'policy no-key': { to: null } });
});

test("approving an asset's tools is logged with what was approved", async () => {
  const path = `/api/ai-security/assets/${owned.asset}`;
  for (const description of ['Reads a file.', 'Reads and sends a file.']) {
    await owner.patch(path, { tools: [{ name: 'read', description }] }).expect(200);
  }
  await owner.post(`${path}/definitions/approve`, {}).expect(200);
  const { entries } = (await owner.get('/api/account/audit', { limit: 1 })).body;
  expect(entries[0].changes).toEqual([
    { field: 'unapproved', from: ['tool read changed'], to: [] },
  ]);
});

test.each(WRITES.map((route) => [route.name, route]))(
  '%s leaves its entry',
  async (name, route) => {
    const usual = route.access.kind === 'admin' ? product.admin : owner;
    const { client = usual, ids = idsFor(route), body } = (await NEEDS[name]?.()) ?? {};
    const sent = route.method === 'get' ? undefined : { ...bodyFor(route, owned, target), ...body };
    const response = await client.request(route.method, fill(route.path, ids), sent);
    expect(response.ok, `Add to NEEDS what this route needs. ${response.text}`).toBe(true);

    const { entries } = (await product.admin.get('/api/admin/audit', { limit: 10 })).body;
    const own = entries.filter(({ request_id }) => request_id === response.headers['x-request-id']);
    expect(own).toContainEqual(
      expect.objectContaining({
        action: expect.stringMatching(`^${route.audit.action.split('.')[0]}\\.`),
        outcome: 'succeeded',
        address: '127.0.0.1',
      }),
    );
    expect(JSON.stringify(own)).not.toContain(PASSWORD);
  },
);

test('entries survive a kill, and so does that of a write which was under way', async () => {
  const { body } = await owner
    .post('/api/v1/intel/webhooks', {
      name: 'Silent',
      url: `${silent.url}/kill`,
      events: ['threat.escalated'],
    })
    .expect(201);
  const underWay = owner.post(`/api/v1/intel/webhooks/${body.data.id}/test`).then(
    () => 'answered',
    () => 'cut off',
  );
  await expect
    .poll(() => silent.requests.some(({ path }) => path.endsWith('/kill')), { timeout: 20_000 })
    .toBe(true);
  await product.restart('SIGKILL');
  expect(await underWay).toBe('cut off');
  const logged = async () =>
    recordsIn(
      (await owner.get('/api/account/audit/export', { target: body.data.id }).responseType('blob'))
        .body,
    ).map(({ action, outcome }) => `${action} ${outcome}`);
  // With separate processes, a write counts as abandoned after two minutes.
  await expect
    .poll(logged, { timeout: 240_000, interval: 1000 })
    .toEqual(['webhook.created succeeded', 'webhook.tested unknown']);
}, 300_000);
