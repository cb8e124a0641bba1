import { describe, expect, test } from 'vitest';
import { member, outcome, product, ROOMY, tenant } from '#testing/product/shared.js';

const KEYS = '/api/developer/keys';
const WEBHOOKS = '/api/v1/intel/webhooks';
const write = (client) =>
  outcome(client.post('/api/v1/intel/watchlists', { entries: [{ vendor: 'Example' }] }));
const pathOf = ({ userId }) => `/api/account/members/${userId}`;

async function rotated(by, { id }) {
  const { body } = await by.post(`${KEYS}/${id}/rotate`).expect(200);
  return product.client({ 'x-api-key': body.key });
}

describe('a key that somebody else rotates', () => {
  test('keeps its maker, with their role and their end', async () => {
    const owner = await product.account('ENTERPRISE', ROOMY);
    const maker = await member(owner, 'analyst');
    const key = await rotated(owner, await product.key(maker));
    const shown = { id: maker.userId, email: maker.email, removed: false };
    expect((await maker.get(KEYS)).body.keys).toMatchObject([{ created_by: shown }]);
    expect(await write(key)).toBe(201);
    await owner.patch(pathOf(maker), { role: 'read_only' }).expect(200);
    expect(await write(key)).toBe('403 FORBIDDEN');
    expect((await owner.delete(pathOf(maker))).body.revoked_keys).toBe(1);
    expect(await write(key)).toBe('401 AUTH_REQUIRED');
    const { keys } = (await owner.get(KEYS, { include_revoked: true })).body;
    expect(keys[0].created_by).toEqual({ ...shown, removed: true });
  });

  test('gives the one who rotated it no rights beyond their own', async () => {
    const owner = await product.account('ENTERPRISE', ROOMY);
    const second = await member(owner, 'owner');
    const key = await rotated(second, await product.key(owner));
    await owner.patch(pathOf(second), { role: 'read_only' }).expect(200);
    expect(await write(key)).toBe('403 FORBIDDEN');
    expect((await owner.delete(pathOf(second))).body.revoked_keys).toBe(1);
    expect(await write(key)).toBe('401 AUTH_REQUIRED');
  });
});

test("a tenant is not told which of its provider's members made a key or a webhook", async () => {
  const provider = await tenant(await product.account('ENTERPRISE', ROOMY));
  await product.key(provider);
  await provider.post(WEBHOOKS, { url: 'http://127.0.0.1:9/', enabled: false }).expect(201);
  const customer = await member(provider, 'owner');
  const created_by = { id: 'provider', email: null, removed: false };
  expect((await customer.get(KEYS)).body.keys).toMatchObject([{ created_by }]);
  expect((await customer.get(WEBHOOKS)).body.data.items).toMatchObject([{ created_by }]);
  expect((await provider.get(KEYS)).body.keys[0].created_by.email).toContain('@');
});

test('removing a member pauses the webhooks that they made or pointed elsewhere', async () => {
  const owner = await product.account('ENTERPRISE', ROOMY);
  const leaver = await member(owner, 'analyst');
  const create = async (by, name) => {
    const input = { name, url: 'http://127.0.0.1:9/', events: ['run.ended'] };
    return (await by.post(WEBHOOKS, input).expect(201)).body.data;
  };
  const made = await create(leaver, 'Made');
  const pointed = await create(owner, 'Pointed');
  await create(owner, 'Untouched');
  await leaver.patch(`${WEBHOOKS}/${pointed.id}`, { url: 'http://127.0.0.1:9/mine' }).expect(200);
  expect(made.created_by.email).toBe(leaver.email);

  expect((await owner.delete(pathOf(leaver))).body.paused_webhooks).toBe(2);
  const paused = { enabled: false, disabled_reason: expect.stringContaining('was removed') };
  expect((await owner.get(WEBHOOKS)).body.data.items).toMatchObject([
    { name: 'Made', ...paused, created_by: { email: leaver.email, removed: true } },
    { name: 'Pointed', ...paused },
    { name: 'Untouched', enabled: true },
  ]);
  const resumed = await owner.patch(`${WEBHOOKS}/${made.id}`, { enabled: true });
  expect(resumed.body.data).toMatchObject({ enabled: true, disabled_reason: null });
});
