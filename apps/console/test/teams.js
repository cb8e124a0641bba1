import { expect, test } from 'vitest';
import { PASSWORD } from '#testing/product/product.js';

export function teams({ product, open, team }) {
  test('an invited read-only member joins, and is shown what they cannot do', async () => {
    const owner = await open(team.owner, { path: '/settings/members' });
    await owner.press('Invite member');
    await owner.submit({ Email: 'reader@example.com', Role: 'Read only' }, 'Invite');
    const link = await owner.dialog.getByRole('group', { name: 'invitation link' }).innerText();

    const reader = await open(null, { path: link });
    await reader.sees(`Join the team of ${team.owner.email}`);
    await reader.submit({ 'Choose a password': PASSWORD }, 'Accept invitation');
    await reader.sees('Read-only');
    await reader.go(team.asset);
    for (const name of ['Delete', 'Edit', 'Start engagement', 'Scan now']) {
      expect(await reader.page.getByRole('button', { name }).isDisabled()).toBe(true);
    }
    await reader.page.getByRole('button', { name: 'Scan now' }).press('Enter');
    await reader.sees('A read-only member cannot change this.');
    expect(reader.requests.filter((path) => path.endsWith('/scan'))).toEqual([]);

    await reader.go('/scanners');
    await reader.press('Use an example');
    await reader.press('Scan');
    await reader.sees('CWE-89');
  });

  test("a switch to a tenant shows and changes only the tenant's data", async () => {
    const visit = await open(team.owner, { path: '/assets' });
    await visit.sees('Weak chat');
    await visit.go('/settings/tenants');
    await visit.press('New tenant');
    await visit.submit({ Name: 'North' }, 'Save');
    await visit.press('Act within');
    await visit.sees('Top threats');
    await visit.openSection('Assets');
    await visit.sees('No assets yet');

    await visit.page.goto('/keys');
    await visit.press('New key');
    await visit.submit({ Label: 'Of North' }, 'Create key');
    await visit.press('Done');
    const [{ id }] = (await team.owner.get('/api/account/tenants')).body.tenants;
    const within = product.client({ ...team.owner.headers, 'x-tenant-id': id });
    expect((await within.get('/api/developer/keys')).body.keys).toMatchObject([
      { label: 'Of North' },
    ]);
    expect((await team.owner.get('/api/developer/keys')).body.keys).toEqual([]);

    await visit.page.getByLabel('Act for').selectOption('Your account');
    await visit.sees('Top threats');
    await visit.openSection('Assets');
    await visit.sees('Weak chat');
  });

  test('an ended session asks for the password over what was typed, and signing out forgets it', async () => {
    const { token } = (await product.login(team.owner.email)).body;
    const visit = await open({ ...team.owner, token }, { path: '/scanners' });
    await product.bearer(token).post('/api/auth/logout').expect(200);
    await expect
      .poll(async () => (await product.bearer(token).get('/api/account')).status)
      .toBe(401);

    await visit.submit({ Code: 'eval(input())' }, 'Scan');
    await visit.sees('Your session has ended', visit.dialog);
    visit.expectRefusal(401);
    await visit.signIn(team.owner.email);
    await visit.dialog.waitFor({ state: 'detached' });
    const code = visit.main.getByLabel('Code', { exact: true });
    expect(await code.inputValue()).toBe('eval(input())');

    await visit.press('Sign out');
    await visit.signIn('reader@example.com');
    expect(await code.inputValue()).toBe('');
  });
}
