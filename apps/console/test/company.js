import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { ADMIN_KEY, PASSWORD } from '#testing/product/product.js';
import { MARKUP } from './world.js';

async function downloaded(visit, button) {
  const [file] = await Promise.all([visit.page.waitForEvent('download'), visit.press(button)]);
  return Object.keys(unzipSync(readFileSync(await file.path())));
}

export function company({ product, open }) {
  async function colleagueOf(owner, email) {
    const { token } = (await owner.post('/api/account/invitations', { email })).body;
    const { body } = await product.anonymous.post('/api/auth/accept-invitation', {
      token,
      password: PASSWORD,
    });
    return { id: owner.id, email, token: body.token };
  }

  test('a member sets up the second factor that the team requires, and signs in with a recovery code', async () => {
    const owner = await product.account('PRO');
    const { secret } = (await owner.post('/api/auth/totp/setup', { password: PASSWORD })).body;
    await owner
      .post('/api/auth/totp/confirm', { code: new TOTP({ secret }).generate() })
      .expect(200);
    await owner.patch('/api/account/policy', { require_totp: true }).expect(200);
    const { email } = await colleagueOf(owner, 'factor@example.com');

    const visit = await open(null);
    await visit.signIn(email);
    await visit.submit({ 'Your password': PASSWORD }, 'Set up');
    const shown = await visit.page.getByRole('group', { name: 'secret' }).innerText();
    await visit.submit({ Code: new TOTP({ secret: shown }).generate() }, 'Switch on');
    const codes = await visit.dialog.getByRole('group', { name: 'recovery codes' }).innerText();
    await visit.sees('Analyst · Pro');
    await visit.press('Done');
    await visit.press('Sign out');
    await visit.signIn(email);
    await visit.submit({ Code: codes.split('\n')[0] }, 'Sign in');
    await visit.sees('Analyst · Pro');
    visit.expectRefusal(400);
    expect(codes.split('\n')).toHaveLength(10);
  });

  test('an owner approves a risk, attaches evidence, downloads the bundle and finds it all in the log', async () => {
    const owner = await product.account('PRO');
    const analyst = await colleagueOf(owner, 'asker@example.com');
    const visit = await open(owner, { path: '/settings/account' });
    await visit.page.getByLabel('second person’s approval').check();
    await visit.press('Save policy');
    await visit.sees('The policy is saved.');

    const asking = await open(analyst, { path: '/threats/CVE-2024-1001' });
    await asking.press('Triage');
    const until = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
    await asking.submit({ Status: 'Accepted', 'Accepted until': until, Reason: MARKUP }, 'Save');
    await asking.sees('Awaits approval');
    await visit.go('/threats/CVE-2024-1001');
    await visit.press('Triage');
    await visit.sees('asker@example.com asks to accept this');
    await visit.press('Approve');
    await visit.sees('Approved');

    const { body } = await owner.post('/api/ai-security/governance/assess', {
      framework_id: 'owasp-llm',
      ai_use_cases: [],
    });
    await visit.go(`/governance/${body.assessment_id}`);
    await visit.press('Attach a file', await visit.unfold('LLM01'));
    await visit.dialog.getByLabel('File').setInputFiles({
      name: 'test.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF'),
    });
    await visit.press('Attach');
    await visit.sees('test.pdf');
    await visit.dialog.waitFor({ state: 'detached' });
    await visit.press('Assign');
    await visit.submit({ Owner: analyst.email, Due: '2020-01-01' }, 'Save');
    await visit.sees('Overdue');
    expect(await downloaded(visit, 'Bundle for an auditor')).toEqual(
      expect.arrayContaining([
        'manifest.json',
        'audit.ndjson',
        expect.stringMatching(/test\.pdf$/),
      ]),
    );

    await visit.go('/settings/audit?actor=asker@example.com&action=threat');
    await visit.sees(MARKUP, await visit.unfold('asker@example.com'));
    expect(await visit.main.locator('details').count()).toBe(1);
  });

  test('the admin manages accounts, support, feeds, jobs and the pipeline', async () => {
    const asker = await product.account('ENTERPRISE');
    const { body } = await asker.post('/api/support/requests', {
      subject: 'Is it bad?',
      message: MARKUP,
      threat_id: 'CVE-2024-1001',
    });
    const visit = await open(null, { path: '/admin?email=made@example.com' });
    await visit.submit({ 'Admin key': 'not the key' }, 'Open');
    await visit.sees('That is not the admin key.');
    visit.expectRefusal(401);
    await visit.submit({ 'Admin key': ADMIN_KEY }, 'Open');
    await visit.press('New account');
    await visit.submit(
      { 'Owner’s email': 'made@example.com', 'Owner’s password': PASSWORD },
      'Create',
    );
    await visit.press('Edit');
    await visit.submit({ Tier: 'Pro', 'Groups that sign in as owner': 'leads' }, 'Save');
    await visit.dialog.waitFor({ state: 'detached' });
    const [made] = (await product.admin.get('/api/admin/accounts', { email: 'made@example.com' }))
      .body.accounts;
    expect(made).toMatchObject({
      tier: 'PRO',
      limits: { max_keys: 20 },
      sso_groups: [{ group: 'leads', role: 'owner' }],
    });
    await visit.press('Delete');
    expect(await downloaded(visit, 'Export first')).toContain('tables/auth.users.ndjson');
    await visit.submit({ 'Account id': made.id }, 'Delete for good');
    await visit.sees('No account matches');

    const violations = [];
    for (const view of ['', '/feeds', '/jobs', '/audit', '/support']) {
      await visit.go(`/admin${view}`);
      violations.push(...(await visit.violations()));
    }
    expect(violations).toEqual([]);
    await visit.unfold('Is it bad?');
    await visit.submit({ Answer: 'Patch it.' }, 'Send');
    await expect
      .poll(async () => (await asker.get(`/api/support/requests/${body.id}`)).body.status)
      .toBe('answered');
    await visit.go('/admin/pipeline');
    await visit.press('Run now');
    await visit.sees('The run has started.');
  });
}
