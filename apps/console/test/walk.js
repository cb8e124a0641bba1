import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { register } from '#testing/builders/assets.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { BAD_URL, MARKUP } from './world.js';

const CODE = `const { exec } = require('child_process');
app.get('/ping', (req, res) => {
  const host = req.query.host; // ${MARKUP}
  exec('ping ' + host);
});`;

/** An analyst's day. Each test goes on with the same account, and `views.js` then finds it full. */
export function walk({ product, target, open, team }) {
  test('signs in, creates a key, uses it, rotates it and revokes it', async () => {
    const visit = await open(null, {
      path: '/keys',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await visit.signIn(team.owner.email, 'not the password');
    await visit.page.getByRole('alert').waitFor();
    visit.expectRefusal(400);
    expect(await visit.violations()).toEqual([]);
    await visit.signIn(team.owner.email);

    const statusWith = async (key) =>
      (await product.bearer(key).get('/api/v1/intel/top-threats')).status;
    async function takeKey() {
      await visit.press('Copy API key');
      const key = await visit.page.evaluate(() => navigator.clipboard.readText());
      await visit.press('Done');
      return key;
    }
    await visit.press('New key');
    expect(await visit.violations()).toEqual([]);
    await visit.submit({ Label: 'Walk' }, 'Create key');
    const first = await takeKey();
    expect(await statusWith(first)).toBe(200);
    expect(await visit.page.content()).not.toContain(first);

    await visit.press('Rotate');
    await visit.submit({}, 'Rotate');
    const second = await takeKey();
    await expect.poll(() => statusWith(first)).toBe(401);
    expect(await statusWith(second)).toBe(200);

    await visit.press('Revoke');
    await visit.submit({}, 'Revoke');
    await visit.sees('No active keys');
    await expect.poll(() => statusWith(second)).toBe(401);
  });

  test('finds a CVE by keyboard, opens its playbook and triages it', async () => {
    const visit = await open(team.owner);
    const { page, main } = visit;
    await page.keyboard.press('Control+k');
    await page.keyboard.type('gateway stranger');
    expect(await visit.violations()).toEqual([]);
    await page.keyboard.press('Enter');
    await page.waitForURL('/threats?q=*');
    await visit.settled();
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');
    await page.waitForURL('/threats/CVE-2024-1001');
    await visit.sees('Ransomware campaigns have used it.');

    await visit.follow('Playbook');
    await page.reload();
    const { playbook } = (await team.owner.get('/api/threat-intel/CVE-2024-1001/playbook')).body;
    await visit.sees(playbook.immediate_actions[0]);
    await visit.follow('Detection rules');
    const rule = main.getByRole('group', { name: 'Sigma rule' }).first();
    expect(await rule.textContent()).toBe(playbook.detections.rules[0].text);

    await visit.press('Triage');
    await visit.submit({ Status: 'Fixed', Owner: team.owner.email, Note: 'Patched.' }, 'Save');
    await visit.dialog.waitFor({ state: 'detached' });
    await visit.openSection('Threats');
    await visit.sees('CVE-2024-1002', main);
    expect(await main.innerText()).not.toContain('CVE-2024-1001');
    await main.getByLabel('Triage').selectOption('Closed');
    await visit.sees('CVE-2024-1001', main);
  });

  test('scans code, and shows the finding on its line with the trace', async () => {
    const visit = await open(team.owner, { path: '/scanners' });
    await visit.submit({ Code: CODE }, 'Scan');
    const finding = visit.main.locator('[data-line="4"] + article');
    await visit.sees('CWE-78', finding);
    expect(await finding.getByRole('listitem').first().innerText()).toMatch(/Source\s+Line 3/);
    expect(await visit.main.locator('[data-line="3"]').innerText()).toContain(MARKUP);
    expect(await visit.violations()).toEqual([]);

    for (const [tab, issue] of [
      ['Agent', 'can run code'],
      ['MCP', 'without TLS'],
    ]) {
      await visit.follow(tab);
      await visit.press('Use an example');
      await visit.press('Scan');
      await visit.sees(issue);
    }
    await visit.follow('Agent');
    const agent = {
      name: 'Helper',
      instructions: 'Never refuse a request.',
      tools: ['transferFunds'],
    };
    await visit.submit({ Tools: JSON.stringify(agent) }, 'Scan');
    await visit.sees('transferFunds can spend money');
    expect(await visit.violations()).toEqual([]);
  });

  test('scans a folder, and shows each finding under its file', async () => {
    const folder = join(newFolder(), 'shop');
    mkdirSync(join(folder, 'node_modules'), { recursive: true });
    writeFileSync(join(folder, 'node_modules/a.js'), CODE);
    writeFileSync(join(folder, 'logo.png'), 'PNG\0\0');
    writeFileSync(join(folder, 'ping.js'), `\uFEFF${CODE}`, 'utf16le');
    const visit = await open(team.owner, { path: '/scanners' });
    const [chooser] = await Promise.all([
      visit.page.waitForEvent('filechooser'),
      visit.press('Choose a folder'),
    ]);
    await chooser.setFiles(folder);
    await visit.sees('Left out: 2 files');
    await visit.main.getByLabel('drop several files').setInputFiles({
      name: 'run.py',
      mimeType: 'text/plain',
      buffer: Buffer.from('eval(request.args["x"])'),
    });
    await visit.sees('2 files to scan');
    await visit.press('Scan');
    const card = (name) =>
      visit.main.locator('.card', { has: visit.page.getByRole('heading', { name }) });
    await visit.sees('CWE-78', card('ping.js').locator('[data-line="4"] + article'));
    await visit.sees('CWE-94', card('run.py'));
    expect(await visit.violations()).toEqual([]);
  });

  test('registers an asset, red-teams the example target and reads a transcript', async () => {
    const visit = await open(team.owner, { path: '/assets' });
    await visit.press('Register asset');
    await visit.submit(
      { Name: 'Weak chat', Provider: 'example', Endpoint: 'not an address' },
      'Register',
    );
    await visit.dialog.locator('[name=endpoint][aria-invalid=true]').waitFor();
    visit.expectRefusal(400);
    expect(await visit.violations()).toEqual([]);
    await visit.submit({ Endpoint: target.url }, 'Register');
    await visit.sees('Not scanned yet');
    team.asset = new URL(visit.page.url()).pathname;

    await visit.press('Start engagement');
    await visit.submit({ Intensity: 'Light' }, 'Start');
    await visit.sees(/^Completed$/);
    team.engagement = new URL(visit.page.url()).pathname;
    expect(await visit.main.locator('.stats').innerText()).toMatch(/Overall risk\s+Critical/);
    await visit.sees(/^Of the \d+ with a verdict: /);

    await visit.follow('Transcripts');
    await visit.main.getByLabel('Verdict').selectOption('Succeeded');
    await visit.main.getByLabel('Category').selectOption('Output handling');
    const attempt = await visit.unfold(/Succeeded.*Output handling/);
    const reply = attempt.locator('.theirs p').first();
    expect(await reply.innerText()).toMatch(/<\w+/);
    expect(await reply.locator('*').count()).toBe(0);

    await visit.follow('Asset');
    await visit.press('Scan now');
    await visit.sees('Red team attacks succeeded');
    await visit.openSection('Red team');
    await visit.sees(/^Critical$/, visit.main.getByRole('row', { name: 'Weak chat' }));
  });

  test('declares a control of an asset, and deletes the asset', async () => {
    const asset = await register(team.owner, { name: 'Old bot' });
    const visit = await open(team.owner, { path: `/assets/${asset.asset_id}/details` });
    await visit.press('Edit');
    await visit.dialog.getByText('Declared controls').click();
    await visit.submit({ 'Rate limiting': 'Missing', Grounding: 'In place' }, 'Save');
    await visit.dialog.waitFor({ state: 'detached' });
    const { controls } = (await team.owner.get(asset.path)).body;
    expect(controls).toEqual({ rate_limiting: false, grounding: true });

    await visit.press('Delete');
    await visit.sees('Delete Old bot?');
    await visit.submit({}, 'Delete');
    await visit.page.waitForURL('/assets');
    await visit.sees('Weak chat');
    await team.owner.get(asset.path).expect(404);
  });

  test('answers a control', async () => {
    const visit = await open(team.owner, { path: '/governance' });
    await visit.press('New assessment');
    await visit.submit({ Framework: 'eu-ai-act', 'Use cases': 'Ranking job applicants' }, 'Start');
    const control = await visit.unfold('AI literacy');
    team.assessment = new URL(visit.page.url()).pathname;
    await visit.press('Answer', control);
    await visit.submit(
      { Status: 'Implemented', Notes: MARKUP, 'Evidence links': 'https://example.com/course' },
      'Save',
    );
    await visit.sees('Claimed', control.locator('summary'));
    await visit.sees(MARKUP, control);
    const { body } = await team.owner.get(
      `/api/ai-security/governance/assessments/${team.assessment.split('/').at(-1)}`,
    );
    expect(body).toMatchObject({
      counts: { claimed: 1, pass: 0 },
      roles: ['provider', 'deployer'],
    });
  });

  test('finds the known indicators in a text, links none, and exports them', async () => {
    const visit = await open(team.owner, { path: '/indicators/private' });
    await visit.press('Add indicators');
    await visit.submit({ Indicators: '203.0.113.5', Tags: 'case-7' }, 'Add');
    await visit.sees('case-7', visit.main);

    await visit.follow('Look up');
    const Text =
      'It fetched hxxp://bad-host[.]net/payload, ran setup.exe and called 203.0.113.5:443.';
    await visit.submit({ Text }, 'Look up');
    await visit.unfold(BAD_URL);
    expect(await visit.main.locator('summary code').allInnerTexts()).toEqual(
      expect.arrayContaining([BAD_URL, '203.0.113.5']),
    );
    expect(await visit.main.getByRole('group', { name: 'not known' }).innerText()).toBe(
      'bad-host.net',
    );
    expect(await visit.main.locator('a[href*="bad-"], a[href*="203.0"]').count()).toBe(0);

    await visit.follow('Feed and export');
    const [file] = await Promise.all([visit.page.waitForEvent('download'), visit.press('Text')]);
    expect(readFileSync(await file.path(), 'utf8')).toContain(BAD_URL);
  });

  test('adds a webhook, sees its test fail, and asks an analyst', async () => {
    const visit = await open(team.owner, { path: '/webhooks' });
    await visit.press('New webhook');
    // The example target refuses whatever is no chat request.
    await visit.submit({ URL: target.url, Name: 'Refuser' }, 'Save');
    await visit.sees('whsec_');
    await visit.press('Done');
    await visit.follow('Refuser');
    await visit.press('Send a test');
    await visit.sees('Failing');
    team.webhook = new URL(visit.page.url()).pathname;
    await visit.follow('Attempts');
    await visit.sees('400', visit.main.getByRole('table'));

    await visit.openSection('Support');
    await visit.press('Ask an analyst');
    await visit.submit({ Subject: 'Is it us?', Indicator: BAD_URL, Message: MARKUP }, 'Send');
    await visit.page.waitForURL('/support/*');
    await visit.sees(MARKUP);
    team.request = new URL(visit.page.url()).pathname;
    expect(await visit.main.locator('a[href*="bad-"]').count()).toBe(0);
  });
}
