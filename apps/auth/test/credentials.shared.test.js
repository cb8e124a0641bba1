import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { recordsIn } from '#testing/product/download.js';
import { PASSWORD } from '#testing/product/product.js';
import { member, outcome, product, tenant } from '#testing/product/shared.js';

const soon = (request) => expect.poll(() => outcome(request()), { timeout: 5000 });

test('a common password is refused when it is set', async () => {
  const user = await product.account();
  const common = [
    'password',
    'Password123!',
    '123password',
    'qwertyuiop',
    'cdefghijkl',
    'aaaaaaaaaa',
  ];
  for (const new_password of [...common, user.email]) {
    const { body } = await user.post('/api/auth/password', {
      current_password: PASSWORD,
      new_password,
    });
    expect([new_password, body.errors?.[0].field]).toEqual([new_password, 'new_password']);
  }
});

test('a user sees, renews and ends their sessions', async () => {
  const user = await product.account();
  const laptop = product.bearer(
    (await product.login(user.email).set('user-agent', 'Laptop')).body.token,
  );
  const renewed = product.bearer((await user.post('/api/auth/refresh').expect(200)).body.token);
  const { sessions } = (await renewed.get('/api/auth/sessions')).body;
  expect(sessions).toMatchObject([{ user_agent: 'Laptop', current: false }, { current: true }]);

  await renewed.delete(`/api/auth/sessions/${sessions[0].id}`).expect(200);
  await soon(() => laptop.get('/api/account')).toBe('401 AUTH_REQUIRED');
  await user.post('/api/auth/logout').expect(200);
  expect(await outcome(renewed.post('/api/auth/refresh'))).toBe('401 AUTH_REQUIRED');
});

test('a service key outlives its maker, within its role and scopes', async () => {
  const owner = await product.account('PRO');
  const maker = await member(owner, 'owner');
  const ci = await product.key(maker, {
    label: 'CI',
    service: true,
    scopes: ['intel:read', 'intel:write'],
  });
  const reader = await product.key(maker, { service: true, role: 'read_only' });
  const { body } = await owner.delete(`/api/account/members/${maker.userId}`).expect(200);
  expect([body.revoked_keys, body.seen_service_keys.length]).toEqual([0, 2]);

  const watch = (key) =>
    outcome(
      key.post('/api/v1/intel/watchlists', { name: 'Ours', entries: [{ vendor: 'Example' }] }),
    );
  expect([await watch(ci), await watch(reader)]).toEqual([201, '403 FORBIDDEN']);
  expect(await outcome(ci.get('/api/ai-security/assets'))).toBe('403 FORBIDDEN');
  const { entries } = (await owner.get('/api/account/audit', { action: 'watchlist' })).body;
  expect(entries).toMatchObject([{ actor: ci.id, actor_name: 'CI', target_name: 'Ours' }]);
  const analyst = await member(owner, 'analyst');
  expect(await outcome(analyst.post('/api/developer/keys', { label: 'Mine', service: true }))).toBe(
    '403 FORBIDDEN',
  );
});

test('only a key with audit:read pages and exports the log', async () => {
  const owner = await product.account('PRO');
  const siem = await product.key(owner, {
    service: true,
    role: 'read_only',
    scopes: ['audit:read'],
  });
  const plain = await product.key(owner, { label: '=1+1' });
  expect(await outcome(plain.get('/api/account/audit'))).toBe('403 FORBIDDEN');
  expect(await outcome(siem.get('/api/account/members'))).toBe('401 AUTH_REQUIRED');

  const all = recordsIn(
    (await siem.get('/api/account/audit/export').responseType('blob').expect(200)).body,
  );
  expect(all.map(({ action }) => action)).toEqual([
    'account.created',
    'session.started',
    'key.created',
    'key.created',
  ]);
  expect(
    (await siem.get('/api/account/audit', { after: all[1].id, limit: 1 })).body.entries,
  ).toEqual([all[2]]);
  const { text } = await siem.get('/api/account/audit/export', { format: 'csv', q: '=1+1' });
  expect(parse(text, { bom: true, columns: true })).toMatchObject([{ target_name: "'=1+1" }]);

  const second = await member(owner, 'owner');
  const theirs = await product.key(second, { scopes: ['audit:read'] });
  await owner.patch(`/api/account/members/${second.userId}`, { role: 'analyst' }).expect(200);
  await soon(() => theirs.get('/api/account/audit')).toBe('403 FORBIDDEN');
});

test("somebody who holds an account under a colleague's address neither blocks nor gets their invitation", async () => {
  const [owner, squatter] = [await product.account('PRO'), await product.account()];
  const { email } = squatter;
  await owner.patch('/api/account', { name: 'Blue team' }).expect(200);
  const { token } = (await owner.post('/api/account/invitations', { email }).expect(201)).body;
  const preview = await product.anonymous.post('/api/auth/preview-invitation', { token });
  expect(preview.body).toMatchObject({ team: 'Blue team', invited_by: owner.email, email });

  const password = 'what only the colleague knows';
  const joined = await product.anonymous
    .post('/api/auth/accept-invitation', { token, password })
    .expect(201);
  const accountOf = async (login) => (await login.expect(200)).body.user.account_id;
  expect(await accountOf(product.login(email, password))).toBe(owner.id);
  expect(await accountOf(product.login(email))).toBe(squatter.id);
  const crossing = { email, password: PASSWORD, account_id: owner.id };
  expect(await outcome(product.anonymous.post('/api/auth/login', crossing))).toBe(
    '400 INVALID_CREDENTIALS',
  );
  expect(
    await accountOf(
      product.login(email, password).set('cookie', joined.headers['set-cookie'][0].split(';')[0]),
    ),
  ).toBe(owner.id);
});

test('one password that opens two accounts can choose between them', async () => {
  const [owner, own] = [await product.account('PRO'), await product.account()];
  const { token } = (await owner.post('/api/account/invitations', { email: own.email })).body;
  await product.anonymous
    .post('/api/auth/accept-invitation', { token, password: PASSWORD })
    .expect(201);
  const { body } = await product.anonymous.post('/api/auth/login', {
    email: own.email,
    password: PASSWORD,
    account_id: own.id,
  });
  expect([body.user.account_id, body.accounts.map(({ id }) => id)]).toEqual([
    own.id,
    [owner.id, own.id],
  ]);
});

test('deleting an account or a tenant frees its addresses at once', async () => {
  const owner = await product.account('ENTERPRISE');
  const customer = await tenant(owner);
  const user = await member(customer, 'owner');
  await owner
    .request('delete', `/api/account/tenants/${customer.id}`, {
      confirm: customer.id,
      password: PASSWORD,
    })
    .expect(200);
  expect(
    (await owner.get('/api/account/audit', { target: customer.id })).body.entries,
  ).toMatchObject([{ action: 'account.deleted' }]);
  await owner
    .request('delete', '/api/account', { confirm: owner.id, password: PASSWORD })
    .expect(200);
  for (const { email } of [owner, user])
    await product.admin.post('/api/admin/accounts', { email, password: PASSWORD }).expect(201);
});
