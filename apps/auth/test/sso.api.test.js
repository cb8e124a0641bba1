import { randomUUID } from 'node:crypto';
import { CookieJar } from 'tough-cookie';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SignOnProvider } from '#testing/mocks/provider.js';
import { PASSWORD, useProduct } from '#testing/product/product.js';

const provider = new SignOnProvider();
const product = useProduct({
  clock: true,
  env: async () => ({
    ...(await provider.start(product)),
    BARTIZAN_SSO_PARAMETERS: 'access_type=offline&state=fixed',
  }),
});
afterAll(() => provider.close());

let team;
beforeAll(async () => {
  team = await product.account('PRO');
  const sso_groups = [
    { group: 'soc', role: 'analyst' },
    { group: 'leads', role: 'owner' },
  ];
  await product.admin.patch(`/api/admin/accounts/${team.id}`, { sso_groups }).expect(200);
});

class Browser {
  jar = new CookieJar();

  async request(url, body) {
    const headers = { cookie: await this.jar.getCookieString(String(url)) };
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      body,
      headers,
      redirect: 'manual',
    });
    for (const cookie of response.headers.getSetCookie())
      await this.jar.setCookie(cookie, String(url));
    return response;
  }

  /** Signs in at the provider, and returns the address to which that sends the browser back. */
  async callbackFor(name) {
    let url = new URL('/api/auth/sso/start', provider.publicUrl);
    while (!url.pathname.endsWith('/callback')) {
      const form = url.pathname.startsWith('/interaction/') ? `name=${name}` : undefined;
      url = new URL((await this.request(url, form)).headers.get('location'), url);
    }
    return url;
  }

  async session(input = {}) {
    return (
      await this.request(`${provider.publicUrl}/api/auth/sso/session`, JSON.stringify(input))
    ).json();
  }
}

/** The login, or the refusal. */
async function signIn(name, input) {
  const browser = new Browser();
  const response = await browser.request(await browser.callbackFor(name));
  return response.status === 302 ? browser.session(input) : response.json();
}

function person(groups = ['soc'], claims = {}) {
  const name = randomUUID();
  provider.add(name, groups, claims);
  return name;
}

const roleOf = async ({ token }) =>
  (await product.bearer(token).get('/api/account')).body.user?.role;

test('a first sign-in makes the user, who stays the same under a new address', async () => {
  const name = person(['soc', 'leads']);
  const first = await signIn(name);
  expect([first.user.account_id, await roleOf(first)]).toEqual([team.id, 'owner']);
  provider.add(name, ['soc'], { email: 'renamed@example.com' });
  const second = await signIn(name);
  expect([second.user.id, second.user.email, await roleOf(second)]).toEqual([
    first.user.id,
    'renamed@example.com',
    'analyst',
  ]);
  expect((await signIn(person(['sales']))).code).toBe('FORBIDDEN');
  const { entries } = (await team.get('/api/account/audit', { actor: first.user.id })).body;
  expect(entries.map(({ action }) => action)).toEqual([
    'session.started',
    'member.changed',
    'session.started',
    'member.joined',
  ]);
});

test.each([
  [{ jti: 'a harmless change' }, undefined],
  [{ nonce: 'another' }, 'INVALID_CREDENTIALS'],
  [{ iss: 'https://other.example' }, 'INVALID_CREDENTIALS'],
  [{ aud: 'another-client' }, 'INVALID_CREDENTIALS'],
  [{ exp: 1 }, 'INVALID_CREDENTIALS'],
])('a signed ID token with %o gives the refusal %s', async (claims, code) => {
  provider.forged = claims;
  expect((await signIn(person())).code).toBe(code);
});

test.each([
  ['state', 'another'],
  ['iss', 'https://other.example'],
])('a callback with another %s is refused', async (name, value) => {
  const browser = new Browser();
  const url = await browser.callbackFor(person());
  url.searchParams.set(name, value);
  expect([(await browser.request(url)).status, (await browser.session()).code]).toEqual([
    400,
    'INVALID_CREDENTIALS',
  ]);
});

test('a code works once, and only in the browser that asked for it', async () => {
  const [browser, replaying, other] = [new Browser(), new Browser(), new Browser()];
  const url = await browser.callbackFor(person());
  replaying.jar = await browser.jar.clone();
  await other.callbackFor(person());
  const statusFor = async (each) => (await each.request(url)).status;
  expect([await statusFor(other), await statusFor(browser), await statusFor(replaying)]).toEqual([
    400, 302, 400,
  ]);
  expect([
    (await replaying.session()).code,
    (await browser.session()).code,
    (await browser.session()).code,
  ]).toEqual(['INVALID_CREDENTIALS', undefined, 'INVALID_CREDENTIALS']);
});

test.each([false, undefined])(
  'an address with email_verified %s is refused',
  async (email_verified) => {
    expect((await signIn(person(['soc'], { email_verified }))).message).toContain('not verified');
  },
);

test("an address alone takes over no member, and the member's password links the two", async () => {
  const { token, email } = (
    await team.post('/api/account/invitations', { email: 'old@example.com' })
  ).body;
  const { user } = (
    await product.anonymous.post('/api/auth/accept-invitation', { token, password: PASSWORD })
  ).body;
  const name = person(['soc'], { email });
  expect((await signIn(name)).code).toBe('PASSWORD_REQUIRED');
  expect((await signIn(name, { password: 'a guess' })).code).toBe('INVALID_CREDENTIALS');
  expect((await signIn(name, { password: PASSWORD })).user.id).toBe(user.id);
  await product.login(email).expect(400);
  expect((await signIn(person(['soc'], { email }), { password: PASSWORD })).code).toBe('FORBIDDEN');
});

test('a renewal follows the groups, and leaving them stops sessions and keys', async () => {
  const name = person();
  const login = await signIn(name);
  const session = product.bearer(login.token);
  const key = await product.key(session);
  provider.add(name, ['leads']);
  await session.post('/api/auth/refresh').expect(200);
  await expect.poll(() => roleOf(login), { timeout: 5000 }).toBe('owner');
  provider.add(name, []);
  await session.post('/api/auth/refresh').expect(401);
  await expect
    .poll(async () => (await key.get('/api/v1/auth/me')).status, { timeout: 5000 })
    .toBe(401);
});

test('a member whom an owner removed does not come back by signing in', async () => {
  const name = person();
  await team.delete(`/api/account/members/${(await signIn(name)).user.id}`).expect(200);
  expect((await signIn(name)).message).toContain('An owner removed you');
});

test("the operator's parameters reach the provider, and replace none of the flow's own", async () => {
  const { headers } = await product.anonymous.get('/api/auth/sso/start').expect(302);
  const { access_type, state } = Object.fromEntries(new URL(headers.location).searchParams);
  expect([access_type, state.length]).toEqual(['offline', 43]);
});

test("the admin's password for a user of the provider lasts a day", async () => {
  const { email } = (await signIn(person())).user;
  const reset = (more) => product.admin.post('/api/admin/password-reset', { email, ...more });
  expect((await reset()).body.errors[0].field).toBe('bypass_sso');
  const { password } = (await reset({ bypass_sso: true })).body;
  await product.login(email, password).expect(200);
  await product.setClock(Date.now() + 25 * 3_600_000);
  await product.login(email, password).expect(403);
  await product.setClock(Date.now());
});

test('when it is required and the provider is down, the operator can still get in', async () => {
  provider.isDown = true;
  product.env.BARTIZAN_SSO_REQUIRED = '1';
  await product.restart();
  await product.login(team.email).expect(403);
  await product.anonymous.get('/api/auth/sso/start').expect(503);
  const { body } = await product.admin
    .post('/api/admin/password-reset', { email: team.email, bypass_sso: true })
    .expect(200);
  expect((await product.login(team.email, body.password)).body.user.account_id).toBe(team.id);
});
