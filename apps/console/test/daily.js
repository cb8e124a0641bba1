// What goes wrong in an analyst's day: colleagues, time zones, tabs and a bad network.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { register, scan } from '#testing/builders/assets.js';
import { fileWith, kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { answer, Receiver } from '#testing/mocks/receiver.js';
import { PASSWORD } from '#testing/product/product.js';

const THREAT = '/threats/CVE-2024-1002';
const TRIAGE = `/api/v1/intel${THREAT}/triage`;

async function downloaded(visit, button) {
  const [file] = await Promise.all([visit.page.waitForEvent('download'), visit.press(button)]);
  return JSON.parse(readFileSync(await file.path(), 'utf8'));
}

export function daily({ product, open }) {
  const triageOf = async (account) =>
    (await account.get(`/api/v1/intel${THREAT}`)).body.data.triage;

  test("a new due date keeps a colleague's acceptance, lasts to midnight, and can be cleared", async () => {
    const account = await product.account('PRO');
    const timezoneId = 'America/Los_Angeles';
    const visit = await open(account, { path: THREAT, timezoneId });
    await visit.press('Triage');
    const accepted_until = new Date(Date.now() + 30 * 86_400_000).toISOString();
    await account.patch(TRIAGE, { accepted_until, reason: 'Isolated' }).expect(200);
    const Due = new Date().toLocaleDateString('sv', { timeZone: timezoneId });
    await visit.submit({ Due }, 'Save');
    await visit.sees('Its status is now accepted', visit.dialog);
    visit.expectRefusal(409);
    await visit.press('Save');
    await visit.dialog.waitFor({ state: 'detached' });
    const { status, due_at } = await triageOf(account);
    expect([status, new Date(due_at).toLocaleString('sv', { timeZone: timezoneId })]).toEqual([
      'accepted',
      `${Due} 23:59:59`,
    ]);

    await visit.press('Triage');
    expect(await visit.dialog.getByLabel('Due').inputValue()).toBe(Due);
    await account.patch(TRIAGE, { note: 'Keep this' }).expect(200);
    await visit.press('Clear triage');
    await visit.sees('Press again to clear it anyway');
    visit.expectRefusal(409);
    await account.patch(TRIAGE, { status: 'in_progress' }).expect(200);
    await visit.press('Clear triage');
    await visit.sees('Its status is now in progress');
    visit.expectRefusal(409);
    expect((await triageOf(account)).note).toBe('Keep this');
    await visit.press('Clear triage');
    await visit.dialog.waitFor({ state: 'detached' });
    expect(await triageOf(account)).toBeUndefined();
  });

  test('the list of triaged threats shows a due date as the day that was chosen', async () => {
    const account = await product.account('PRO');
    await account.patch(TRIAGE, { due_at: '2099-01-05T07:59:59Z' }).expect(200);
    const visit = await open(account, {
      path: '/threats/triage',
      timezoneId: 'America/Los_Angeles',
    });
    await visit.sees('Jan 4, 2099');
  });

  test.each(['/assets/findings', '/exposure/flaws'])(
    'in %s a stale triage is refused, and the form keeps what was typed',
    async (path) => {
      const account = await product.account('PRO');
      const components = [{ ecosystem: 'PyPI', name: 'langflow', version: '1.2.0' }];
      const asset = await register(account, { type: 'service', endpoint: undefined, components });
      const { findings } = await scan(account, asset);
      const finding_id = findings.find(({ vulnerability }) => vulnerability).id;
      const triage = (change) => account.patch(`${asset.path}/triage`, { finding_id, ...change });
      await triage({ status: 'in_progress' }).expect(200);
      const visit = await open(account, { path });
      await visit.press('Triage', await visit.unfold('CVE-2024-1004'));
      await triage({ status: 'not_affected' }).expect(200);
      await visit.submit({ Note: 'Mine' }, 'Save');
      await visit.sees('Its status is now not affected', visit.dialog);
      visit.expectRefusal(409);
      await visit.press('Save');
      await visit.dialog.waitFor({ state: 'detached' });
      const { body } = await account.get('/api/ai-security/findings', { triage: 'closed' });
      expect(body.findings).toMatchObject([{ triage: { status: 'not_affected', note: 'Mine' } }]);
    },
  );

  test('private indicators come from a file, name a skipped row, and go out as STIX', async () => {
    const visit = await open(await product.account('ENTERPRISE'), { path: '/indicators/private' });
    await visit.press('Add indicators');
    const table =
      '\uFEFFindicator\tto_ids\r\nown-host.net\ttrue\r\nidle-host.net\tfalse\r\nnothing here\ttrue\r\n';
    await visit.dialog
      .getByLabel('File', { exact: true })
      .setInputFiles(fileWith(Buffer.from(table, 'utf16le'), 'own.txt'));
    await visit.submit({ Tags: 'case-9' }, 'Add');
    await visit.sees('“nothing here', visit.dialog);
    await visit.press('Done');
    await visit.press('Remove', await visit.unfold('idle-host.net'));
    await visit.press('Remove', visit.dialog);
    await visit.main.getByText('idle-host.net').first().waitFor({ state: 'detached' });
    expect((await downloaded(visit, 'STIX')).objects).toMatchObject([{ labels: ['case-9'] }]);
  });

  test('a search stays within a watchlist, and the tabs of a saved playbook within its version', async () => {
    const account = await product.account('PRO');
    const entries = [{ product: 'Mailer' }];
    await account.post('/api/v1/intel/watchlists', { name: 'Ours', entries }).expect(201);
    const visit = await open(account, { path: '/threats?watchlist=all&q=CVE-2024' });
    await visit.sees('CVE-2024-1002', visit.main);
    expect(await visit.main.innerText()).not.toContain('CVE-2024-1001');

    for (let count = 0; count < 2; count++)
      await account.post('/api/threat-intel/CVE-2024-1002/playbook', {});
    await visit.page.goto(`${THREAT}/playbook?version=1`);
    await visit.follow('Detection rules');
    await visit.page.waitForURL(`${THREAT}/rules?version=1`);
    await visit.sees('Version 1,');

    await visit.go('/ransomware/examplelock');
    await visit.sees('Dated claims are loaded up to Jun 2, 2024');
    expect(
      await visit.main.getByRole('link', { name: 'Detection rules' }).getAttribute('href'),
    ).toBe('/threats/rules?for=examplelock');
  });

  test('two quick clicks make one key, and a spent quota hides neither usage nor plan', async () => {
    const account = await product.account('FREE', { intel_per_day: 1 });
    await account.get('/api/v1/intel/top-threats').expect(200);
    const visit = await open(account, { path: '/keys' });
    await visit.sees('1 request');
    await visit.press('New key');
    await visit.dialog.getByLabel('Label').fill('Once');
    await visit.dialog.getByRole('button', { name: 'Create key' }).evaluate((button) => {
      button.click();
      button.click();
    });
    await visit.press('Done');
    await visit.sees('1 of 2 keys active');
    await visit.go('/settings/plan');
    expect(await visit.main.innerText()).toMatch(/Intel requests left today\s+0/i);
  });

  test("a member is told of the account's keys, and a refusal marks its field in words", async () => {
    const owner = await product.account('ENTERPRISE');
    await product.key(owner);
    const invited = { email: 'keyless@example.com', role: 'analyst' };
    const { token } = (await owner.post('/api/account/invitations', invited).expect(201)).body;
    await product.anonymous.post('/api/auth/accept-invitation', { token, password: PASSWORD });
    const visit = await open(
      { id: owner.id, ...invited, token: (await product.login(invited.email)).body.token },
      { path: '/keys' },
    );
    await visit.sees('1 of 100 keys active, 0 of them yours');

    await visit.go('/support');
    await visit.press('Ask an analyst');
    await visit.submit({ Subject: 'Help', Message: 'Please' }, 'Send');
    await visit.sees('Threat is required, unless indicator is given', visit.dialog);
    visit.expectRefusal(400);
    expect(await visit.dialog.innerText()).not.toContain('threat_id');
  });

  test('a new tab stays in the tenant, and a sign-out that did not arrive says so', async () => {
    const account = await product.account('ENTERPRISE');
    await account.post('/api/account/tenants', { name: 'South' }).expect(201);
    const visit = await open(account, { path: '/settings/tenants' });
    await visit.press('Act within');
    await visit.sees('Top threats');
    const tab = await visit.page.context().newPage();
    await tab.goto('/assets');
    await tab
      .getByLabel('Act for')
      .locator('option:checked', { hasText: 'South' })
      .waitFor({ state: 'attached' });

    await visit.page.route('**/api/auth/logout', (route) => route.abort());
    await visit.press('Sign out');
    await visit.sees('The session stays valid until');
    expect(visit.problems.splice(0).join()).toContain('ERR_FAILED');
  });

  test('a replay sends what a receiver refused, and the page then shows it working', async ({
    onTestFinished,
  }) => {
    const account = await product.account('ENTERPRISE');
    const receiver = await new Receiver(answer(500)).listen();
    onTestFinished(() => receiver.close());
    const { id } = (await account.post('/api/v1/intel/webhooks', { url: receiver.url }).expect(201))
      .body.data;
    const today = new Date().toISOString().slice(0, 10);
    const entries = ['1001', '1002', '1009'].map((number) =>
      kevEntry(`CVE-2024-${number}`, number === '1009' ? { dateAdded: today } : {}),
    );
    expect((await product.run('import', fileWith(kevFeed(today, entries)))).code).toBe(0);
    // The third attempt would come five minutes after the second.
    const deliveries = async () =>
      (await account.get(`/api/v1/intel/webhooks/${id}/deliveries`)).body.data.items;
    await expect.poll(deliveries, { timeout: 60_000 }).toMatchObject([{ attempts: 2 }]);

    const visit = await open(account, { path: `/webhooks/${id}` });
    await visit.sees('Failing');
    receiver.behaviour = answer(200);
    await visit.press('Replay failed');
    await visit.press('Replay failed', visit.dialog);
    await visit.sees('3 attempts');
    await visit.sees('Working');
  });

  test('every report can be downloaded', async () => {
    const visit = await open(await product.account('PRO'), { path: '/reports/compliance' });
    expect((await downloaded(visit, 'JSON')).frameworks).not.toEqual([]);
    await visit.go('/reports/hunts');
    expect((await downloaded(visit, 'JSON')).hunts).not.toEqual([]);
  });
}
