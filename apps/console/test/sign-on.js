import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ADMIN_KEY } from '#testing/product/product.js';

export function signOn({ product, open, provider }) {
  let team;
  beforeAll(async () => {
    team = await product.account('PRO');
    const sso_groups = [
      { group: 'soc', role: 'analyst' },
      { group: 'auditors', role: 'read_only' },
    ];
    await product.admin.patch(`/api/admin/accounts/${team.id}`, { sso_groups }).expect(200);
  });

  async function signInAs(visit, name) {
    await visit.press('Sign in with Example ID');
    await visit.submit({ Name: name }, 'Continue');
  }

  /** The console renews its session only while it is in use. */
  async function workForMinutes(visit) {
    for (let round = 0; round < 2; round++) {
      await visit.page.keyboard.press('Shift');
      await visit.page.clock.fastForward('03:00');
    }
  }

  test('a person signs in, follows a changed group, and is out once the provider removes them', async () => {
    provider.add('ada', ['soc']);
    const visit = await open(null, { path: '/keys', provider, clock: true });
    await signInAs(visit, 'ada');
    await visit.sees('Analyst · Pro');
    expect(new URL(visit.page.url()).pathname).toBe('/keys');

    provider.add('ada', ['auditors']);
    await workForMinutes(visit);
    await visit.sees('Read only · Pro');

    provider.people.delete('ada');
    await workForMinutes(visit);
    await visit.sees('Your session has ended', visit.dialog);
    visit.expectRefusal(401);
    const { entries } = (await team.get('/api/account/audit', { actor: 'ada@example.com' })).body;
    expect(entries.map(({ action }) => action)).toEqual([
      'session.ended',
      'member.changed',
      'session.started',
      'member.joined',
    ]);
  });

  test('a wrong nonce, issuer, audience or state, a replayed code and an unverified address are refused', async () => {
    provider.add('bob', ['soc']);
    const visit = await open(null, { provider });
    const callbacks = [];
    visit.page.on(
      'request',
      (request) => request.url().includes('/sso/callback') && callbacks.push(request.url()),
    );
    const isRefused = async (text = 'answer was refused') => {
      await visit.sees(text);
      expect(await visit.page.evaluate("localStorage['bartizan.session']")).toBeUndefined();
    };

    provider.forged = { nonce: 'another' };
    await signInAs(visit, 'bob');
    await isRefused();
    // From here on the provider knows the browser, and answers at once.
    for (provider.forged of [{ iss: 'https://other.example' }, { aud: 'another-client' }]) {
      await visit.page.goto('/api/auth/sso/start');
      await isRefused();
    }

    const atProvider = async () =>
      new URL(
        (await visit.page.request.get('/api/auth/sso/start', { maxRedirects: 0 })).headers()
          .location,
      );
    const otherState = await atProvider();
    otherState.searchParams.set('state', 'another');
    await visit.page.goto(otherState.href);
    await isRefused();

    provider.add('bob', ['soc'], { email_verified: false });
    await visit.page.goto('/api/auth/sso/start');
    await isRefused('no verified email address');

    provider.add('bob', ['soc']);
    const genuine = await atProvider();
    const cookies = await visit.page.context().cookies();
    await visit.page.goto(genuine.href);
    await visit.press('Sign out');
    await visit.page.getByRole('heading', { name: 'Sign in' }).waitFor();
    await visit.page.context().addCookies(cookies);
    await visit.page.goto(callbacks.at(-1));
    await isRefused();
  });

  test('with the provider down, the operator gets in and lets an owner in', async () => {
    provider.isDown = true;
    onTestFinished(() => (provider.isDown = false));
    const visit = await open(null, { path: `/admin?email=${team.email}`, provider });
    await visit.submit({ 'Admin key': ADMIN_KEY }, 'Open');
    await visit.press('Reset password');
    await visit.dialog.getByLabel('Let it work for a day').check();
    await visit.submit({ Member: team.email }, 'Reset');
    const password = await visit.dialog.getByRole('group', { name: 'password' }).innerText();
    await visit.page.goto('/');
    await visit.signIn(team.email, password);
    await visit.sees('Owner · Pro');
    expect(visit.requests).toContain('/api/admin/password-reset');
  });
}
