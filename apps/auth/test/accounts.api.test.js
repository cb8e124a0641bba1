import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { PASSWORD, useProduct } from '#testing/product/product.js';

const ME = '/api/v1/auth/me';
const KEYS = '/api/developer/keys';

const product = useProduct({
  clock: true,
  env: { BARTIZAN_REGISTRATION: '1', BARTIZAN_CORS_ORIGINS: 'https://soc.example' },
});
const register = (body) => product.anonymous.post('/api/auth/register', body);
const update = (account, body) => product.admin.patch(`/api/admin/accounts/${account.id}`, body);

describe('registering', () => {
  test('always gives a FREE account, which can sign in', async () => {
    await register({ email: ' New@Example.com', password: PASSWORD, tier: 'ENTERPRISE' }).expect(
      201,
    );
    const { status, body } = await product.login('NEW@example.COM');
    expect(status).toBe(200);
    expect(body).toMatchObject({ expires_in: 3600, user: { tier: 'FREE' } });
    expect(body.user.id).toMatch(/^usr_/);
    expect((await product.bearer(body.token).get(ME)).body.data.user.email).toBe('new@example.com');
  });

  test('takes an address once, also in parallel', async () => {
    const responses = await inParallel(5, () =>
      register({ email: 'once@example.com', password: PASSWORD }),
    );
    expect(countStatuses(responses)).toEqual({ 201: 1, 409: 4 });
  });

  test('is refused from a page of another site, unless CORS lists it', async () => {
    const from = async (origin, at) => {
      const client = product.client({
        origin,
        host: 'bartizan.example',
        'content-type': 'text/plain',
      });
      const body = JSON.stringify({ email: `page${at}@example.com`, password: PASSWORD });
      return (await client.post('/api/auth/register', body)).status;
    };
    const origins = [
      'https://other.example',
      'null',
      'https://bartizan.example:8443',
      'https://soc.example',
      'https://bartizan.example',
    ];
    expect(await Promise.all(origins.map(from))).toEqual([403, 403, 403, 201, 201]);
  });

  test('names each bad field', async () => {
    const { body } = await register({ email: 'nobody', password: 'short' });
    expect(body.errors).toEqual([
      { field: 'email', message: 'must be an email address' },
      { field: 'password', message: 'must have at least 8 characters' },
    ]);
  });
});

describe('signing in', () => {
  test('answers a wrong password and an unknown address alike', async () => {
    const wrong = await product.login((await product.account()).email, 'not the password');
    const unknown = await product.login('nobody@example.com');
    expect([wrong.status, wrong.body.code]).toEqual([400, 'INVALID_CREDENTIALS']);
    expect({ ...unknown.body, request_id: '' }).toEqual({ ...wrong.body, request_id: '' });
  });

  test('gives a token that cannot be altered or left unsigned', async () => {
    const [head, claims, signature] = (await product.account()).token.split('.');
    const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
    const later = encode({ ...JSON.parse(Buffer.from(claims, 'base64url')), exp: 9e9 });
    for (const token of [
      `${head}.${later}.${signature}`,
      `${encode({ alg: 'none' })}.${claims}.`,
    ]) {
      expect((await product.bearer(token).get(ME)).status).toBe(401);
    }
  });
});

describe('sessions end', () => {
  test('on logout, for that token only', async () => {
    const account = await product.account();
    const other = product.bearer((await product.login(account.email)).body.token);
    await account.post('/api/auth/logout').expect(200);
    await sleep(1000);
    expect((await account.get(KEYS)).status).toBe(401);
    expect((await other.get(KEYS)).status).toBe(200);
  });

  test('on a password change, which leaves keys working', async () => {
    const account = await product.account();
    const key = await product.key(account);
    const change = (current_password) =>
      account.post('/api/auth/password', { current_password, new_password: 'caf\u00e9 au lait' });
    expect((await change('wrong')).body.code).toBe('INVALID_CREDENTIALS');
    await change(PASSWORD).expect(200);
    await sleep(1000);
    expect((await account.get(KEYS)).status).toBe(401);
    expect((await key.get(ME)).status).toBe(200);
    expect((await product.login(account.email)).status).toBe(400);
    expect((await product.login(account.email, 'cafe\u0301 au lait')).status).toBe(200);
  });

  test("on the operator's reset", async () => {
    const account = await product.account();
    const { body } = await product.admin.post('/api/admin/password-reset', {
      email: account.email,
    });
    await sleep(1000);
    expect((await account.get(KEYS)).status).toBe(401);
    expect((await product.login(account.email, body.password)).status).toBe(200);
  });
});

describe('the admin', () => {
  test('changes a tier for existing tokens and keys within a second', async () => {
    const account = await product.account('FREE');
    const key = await product.key(account);
    await key.get(ME).expect(200);
    await update(account, { tier: 'pro', limits: { max_keys: 3 } }).expect(200);
    await sleep(1000);
    for (const client of [account, key]) {
      const expected = { tier: 'PRO', daily_limit: 5000, limits: { max_keys: 3 } };
      expect((await client.get(ME)).body.data).toMatchObject(expected);
    }
    expect((await update(account, { limits: { max_keys: null } })).body.limits.max_keys).toBe(20);
  });

  test('disables an account and enables it again', async () => {
    const account = await product.account();
    const key = await product.key(account);
    await update(account, { disabled: true }).expect(200);
    await sleep(1000);
    expect((await key.get(ME)).status).toBe(401);
    expect((await product.login(account.email)).status).toBe(403);
    await update(account, { disabled: false }).expect(200);
    await sleep(1000);
    expect((await key.get(ME)).status).toBe(200);
  });

  test('finds accounts by address and by page', async () => {
    const account = await product.account();
    const list = async (query) => (await product.admin.get('/api/admin/accounts', query)).body;
    expect((await list({ email: account.email })).accounts).toMatchObject([{ id: account.id }]);
    const first = await list({ limit: 2 });
    const second = await list({ limit: 2, cursor: first.next_cursor });
    expect([...first.accounts, ...second.accounts]).toEqual((await list({ limit: 4 })).accounts);
  });

  test('gets a clear refusal for a wrong id or limit', async () => {
    expect((await update({ id: 'acc_unknown' }, {})).status).toBe(404);
    const { body } = await update(await product.account(), { limits: { ai_per_hour: -1 } });
    expect(body.errors[0].field).toBe('limits.ai_per_hour');
  });
});

test('the audit log tells an account its own story', async () => {
  const account = await product.account();
  await product.login(account.email, 'wrong');
  const key = await product.key(account, { label: 'Nightly' });
  const revoked = await account.delete(`${KEYS}/${key.id}`);
  await update(account, { tier: 'PRO' });

  const { entries } = (await account.get('/api/account/audit')).body;
  expect(entries.map(({ summary }) => summary)).toEqual([
    'The admin changed tier from FREE to PRO.',
    `The key "Nightly" (${key.prefix}) was revoked.`,
    `The key "Nightly" (${key.prefix}) was created.`,
    `A sign-in as ${account.email} gave the wrong password.`,
    `${account.email} signed in.`,
    `The admin created a FREE account for ${account.email}.`,
  ]);
  expect(entries[1]).toMatchObject({
    address: '127.0.0.1',
    request_id: revoked.headers['x-request-id'],
  });
  const forAdmin = await product.admin.get('/api/admin/audit', { account_id: account.id });
  expect(forAdmin.body.entries).toEqual(entries);
});

test('a token expires after an hour', async () => {
  const account = await product.account();
  await account.get(KEYS).expect(200);
  await product.setClock(Date.now() + 3601_000);
  expect((await account.get(KEYS)).status).toBe(401);
});
