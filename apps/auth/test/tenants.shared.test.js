import { expect, test } from 'vitest';
import { ASSETS, register } from '#testing/builders/assets.js';
import {
  member,
  outcome,
  product,
  ROOMY,
  setTier,
  tenant,
  within,
} from '#testing/product/shared.js';

const TENANTS = '/api/account/tenants';
const assetNames = async (client) =>
  (await client.get(ASSETS).expect(200)).body.assets.map(({ name }) => name);

test('a tenant has data and keys of its own, which its parent reaches by naming it', async () => {
  const parent = await product.account('ENTERPRISE');
  const [north, south] = [await tenant(parent, 'North'), await tenant(parent, 'South')];
  await register(parent, { name: 'Own bot' });
  await register(north, { name: 'North bot' });
  const northKey = await product.key(north);

  expect(await assetNames(northKey)).toEqual(['North bot']);
  expect(await assetNames(south)).toEqual([]);
  expect(await assetNames(parent)).toEqual(['Own bot']);
  expect(await assetNames(within(await product.key(parent), north.id))).toEqual(['North bot']);
  expect((await north.get('/api/developer/keys')).body.keys).toMatchObject([{ id: northKey.id }]);

  const first = (await parent.get(TENANTS, { limit: 1 })).body;
  const second = (await parent.get(TENANTS, { limit: 1, cursor: first.next_cursor })).body;
  expect([first.total, first.tenants[0].name, second.tenants[0].name]).toEqual([
    2,
    'North',
    'South',
  ]);
  expect(await outcome(parent.post(TENANTS, { name: 'North' }))).toBe('409 CONFLICT');
});

test('only its parent can name a tenant', async () => {
  const parent = await product.account('ENTERPRISE');
  const [north, south] = [await tenant(parent), await tenant(parent)];
  const northKey = await product.key(north);
  const stranger = await product.account('ENTERPRISE');
  const naming = (client, id) => outcome(within(client, id).get('/api/ai-security/threat-feed'));

  expect(await naming(northKey, south.id)).toBe('404 NOT_FOUND');
  expect(await naming(northKey, parent.id)).toBe('404 NOT_FOUND');
  expect(await naming(stranger, north.id)).toBe('404 NOT_FOUND');
  expect(await naming(parent, 'no such id')).toBe('404 NOT_FOUND');
  expect(await naming(product.anonymous, north.id)).toBe('401 AUTH_REQUIRED');
  expect(await naming(product.admin, north.id)).toBe('403 FORBIDDEN');
  expect(await naming(northKey, north.id)).toBe(200);
  expect(await outcome(north.post(TENANTS, { name: 'Deeper' }))).toBe('403 FORBIDDEN');
});

test("nothing that a tenant reads names its parent or counts its parent's requests", async () => {
  const parent = await product.account('ENTERPRISE');
  const north = await tenant(parent);
  const [key, customer] = [await product.key(north), await member(north, 'owner')];
  const asked = { subject: 'Help', message: 'Why?', threat_id: 'CVE-2025-90001' };
  const { id } = (await north.post('/api/support/requests', asked).expect(201)).body;
  for (let count = 0; count < 5; count++) await parent.get('/api/v1/intel/live').expect(200);

  const paths = ['account', 'account/members', 'account/tenants', 'account/audit', 'v1/keys/usage'];
  const replies = await Promise.all([
    ...[...paths, `support/requests/${id}`].map((path) => customer.get(`/api/${path}`).expect(200)),
    key.get('/api/v1/auth/me').expect(200),
  ]);
  const seen = replies.map(({ text }) => text).join();
  expect([parent.id, parent.email].filter((secret) => seen.includes(secret))).toEqual([]);
  expect(replies.at(-1).body.data.usage.requests_today).toBeLessThan(5);

  const madeKey = async (client) =>
    (await client.get('/api/account/audit', { action: 'key.created' })).body.entries[0];
  expect(await madeKey(customer)).toMatchObject({ actor: 'provider', address: null });
  expect((await madeKey(north)).actor).toMatch(/^usr_/);
});

test("tenants draw on their parent's quota", async () => {
  const parent = await product.account('ENTERPRISE', { intel_per_day: 2 });
  const key = await product.key(await tenant(parent));
  await parent.get('/api/v1/intel/live').expect(200);
  await key.get('/api/v1/intel/live').expect(200);
  expect(await outcome(key.get('/api/v1/intel/live'))).toBe('429 RATE_LIMITED');
});

test('a parent can suspend a tenant, and cannot undo what the operator did', async () => {
  const parent = await product.account('ENTERPRISE');
  const north = await tenant(parent);
  const [key, customer] = [await product.key(north), await member(north, 'analyst')];
  const suspend = (suspended) => parent.patch(`${TENANTS}/${north.id}`, { suspended }).expect(200);

  await suspend(true);
  expect(await outcome(key.get(ASSETS))).toBe('401 AUTH_REQUIRED');
  expect(await outcome(product.login(customer.email))).toBe('403 FORBIDDEN');
  expect(await outcome(north.get(ASSETS))).toBe(200);
  await suspend(false);
  expect(await outcome(key.get(ASSETS))).toBe(200);

  const account = `/api/admin/accounts/${north.id}`;
  expect(await outcome(product.admin.patch(account, { tier: 'PRO' }))).toBe('400 VALIDATION_ERROR');
  const disabled = await product.admin.patch(account, { disabled: true }).expect(200);
  expect(disabled.body).toMatchObject({ parent_id: parent.id, tier: 'ENTERPRISE' });
  await suspend(false);
  expect(await outcome(key.get(ASSETS))).toBe('401 AUTH_REQUIRED');
});

test('a downgrade shuts tenants out at once, and keeps their data', async () => {
  const parent = await product.account('ENTERPRISE', ROOMY);
  const north = await tenant(parent);
  const key = await product.key(north);
  await register(key, { name: 'North bot' });

  await setTier(parent, 'PRO');
  expect(await outcome(key.get(ASSETS))).toBe('403 TIER_REQUIRED');
  expect(await outcome(north.get(ASSETS))).toBe('403 TIER_REQUIRED');
  await setTier(parent, 'ENTERPRISE');
  expect(await assetNames(key)).toEqual(['North bot']);
});
