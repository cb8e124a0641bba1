import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Client, countStatuses, inParallel } from '#testing/product/client.js';
import { useProduct } from '#testing/product/product.js';

const KEYS = '/api/developer/keys';
const ME = '/api/v1/auth/me';

const product = useProduct();

describe('creating', () => {
  test('shows the key once, and lists only its prefix', async () => {
    const account = await product.account('STARTER');
    const { status, body } = await account.post(KEYS, { label: 'CI', unknown: 1 });
    expect(status).toBe(201);
    expect(body).toMatchObject({ success: true, label: 'CI', tier: 'STARTER' });
    expect(body.key).toMatch(/^svc_[0-9A-Za-z]{46}$/);
    expect(body.key.startsWith(body.prefix)).toBe(true);

    const list = await account.get(KEYS);
    expect(list.body).toMatchObject({
      count: 1,
      max_keys: 5,
      keys: [{ id: body.id, key_prefix: body.prefix, label: 'CI', active: true }],
    });
    expect(list.text).not.toContain(body.key);
    expect(JSON.stringify(product.logs())).not.toContain(body.key);
  });

  test('in parallel never passes the cap', async () => {
    const account = await product.account('STARTER');
    const responses = await inParallel(40, () => account.post(KEYS, { label: 'Race' }));
    expect(countStatuses(responses)).toEqual({ 201: 5, 409: 35 });
    expect(responses.find(({ status }) => status === 409).body.code).toBe('KEY_LIMIT_REACHED');
    expect((await account.get(KEYS)).body.count).toBe(5);
  });

  test.each([
    [{}, 'label'],
    [{ label: ' ' }, 'label'],
    [{ label: 'x'.repeat(101) }, 'label'],
    [{ label: 'x', scopes: ['everything'] }, 'scopes'],
    [{ label: 'x', scopes: [] }, 'scopes'],
    [{ label: 'x', expires_at: '2001-01-01' }, 'expires_at'],
    [{ label: 'x', expires_at: '2099-02-30' }, 'expires_at'],
  ])('refuses %j', async (input, field) => {
    const { status, body } = await (await product.account()).post(KEYS, input);
    expect([status, body.code, body.errors[0].field]).toEqual([400, 'VALIDATION_ERROR', field]);
  });
});

describe('using', () => {
  test('works in either header', async () => {
    const key = await product.key(await product.account());
    expect((await key.get(ME)).body.data.key_id).toBe(key.id);
    expect((await product.bearer(key.key).get(ME)).body.data.key_id).toBe(key.id);
  });

  test('cannot manage keys', async () => {
    const key = await product.key(await product.account());
    expect((await key.get(KEYS)).status).toBe(401);
    expect((await product.bearer(key.key).post(KEYS, { label: 'More' })).status).toBe(401);
  });

  test('ends at the expiry, which frees its place', async () => {
    const account = await product.account('PRO', { max_keys: 1 });
    const expiresAt = Date.now() + 4000;
    const key = await product.key(account, { expires_at: new Date(expiresAt).toISOString() });
    expect((await key.get(ME)).status).toBe(200);
    await sleep(expiresAt - Date.now() + 10);
    expect((await key.get(ME)).status).toBe(401);
    expect((await account.post(KEYS, { label: 'Next' })).status).toBe(201);
  });

  test('is held to its scopes', async () => {
    const key = await product.key(await product.account(), { scopes: ['SCAN'] });
    const { status, body } = await key.get('/api/v1/intel/live');
    expect([status, body.code]).toEqual([403, 'FORBIDDEN']);
    expect((await key.get(ME)).status).toBe(200);
  });
});

describe('revoking', () => {
  test('stops the key on every gateway within a second', async () => {
    const account = await product.account('ENTERPRISE');
    const key = await product.key(account);
    const gateways = product.urls.map((url) => new Client(() => url, key.headers));
    for (const gateway of gateways) await gateway.get(ME).expect(200);

    await account.delete(`${KEYS}/${key.prefix}`).expect(200);
    await sleep(1000);
    for (const gateway of gateways) expect((await gateway.get(ME)).status).toBe(401);

    expect((await account.get(KEYS)).body.keys).toEqual([]);
    const all = await account.get(KEYS, { include_revoked: true });
    expect(all.body.keys).toMatchObject([{ id: key.id, active: false }]);
  });

  test("another account's key is not found, and keeps working", async () => {
    const key = await product.key(await product.account());
    const stranger = await product.account();
    for (const id of [key.id, key.prefix, 'key_unknown']) {
      expect((await stranger.delete(`${KEYS}/${id}`)).body.code).toBe('NOT_FOUND');
      expect((await stranger.post(`${KEYS}/${id}/rotate`)).status).toBe(404);
    }
    expect((await key.get(ME)).status).toBe(200);
  });
});

describe('rotating', () => {
  test('works at the cap, and keeps the label and terms', async () => {
    const account = await product.account('FREE');
    await product.key(account);
    const terms = { label: 'Deploy', scopes: ['scan'], expires_at: '2099-01-01T00:00:00.000Z' };
    const old = await product.key(account, terms);

    const { status, body } = await account.post(`${KEYS}/${old.id}/rotate`);
    expect(status).toBe(200);
    expect(body).toMatchObject({ success: true, tier: 'FREE', ...terms });
    expect((await product.bearer(body.key).get(ME)).status).toBe(200);
    expect((await old.get(ME)).status).toBe(401);
    expect((await account.get(KEYS)).body.count).toBe(2);
  });

  test('in parallel issues one replacement', async () => {
    const account = await product.account();
    const { id } = await product.key(account);
    const responses = await inParallel(10, () => account.post(`${KEYS}/${id}/rotate`));
    expect(countStatuses(responses)).toEqual({ 200: 1, 404: 9 });
  });
});
