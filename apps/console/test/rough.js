// Forms and lists under real use: refusals, quick clicks, long names and empty accounts.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ASSETS, register, scan } from '#testing/builders/assets.js';

const LONG_NAME = 'Support_assistant_of_the_northern_region_'.repeat(2);
const COMPONENTS = [{ ecosystem: 'PyPI', name: 'langflow', version: '1.2.0' }];
const WATCHLISTS = '/api/v1/intel/watchlists';

async function expectMarked(visit, label, message) {
  await visit.sees(message, visit.dialog);
  visit.expectRefusal(400);
  const field = visit.dialog.getByLabel(label, { exact: true }).filter({ visible: true });
  expect(await field.getAttribute('aria-invalid')).toBe('true');
  expect(await visit.dialog.locator('[aria-invalid=true]').count()).toBe(1);
}

export function rough({ product, open }) {
  test('a scan that ends opens its findings, unless the user has gone elsewhere', async () => {
    const account = await product.account('PRO');
    const path = `/assets/${(await register(account)).asset_id}`;
    const visit = await open(account, { path: `${path}/details` });
    await visit.press('Scan now');
    await visit.page.waitForURL(path);
    await visit.go(`${path}/details`);

    const held = new Promise((hold) => visit.page.route('**/scan', hold, { times: 1 }));
    await visit.press('Scan now');
    await visit.go('/governance');
    const reloaded = visit.page.waitForResponse('**/governance/assessments*');
    await (await held).continue();
    await (await reloaded).finished();
    await visit.press('New assessment');
    await visit.dialog.getByLabel('Framework').waitFor();
    expect(new URL(visit.page.url()).pathname).toBe('/governance');
  });

  test('a refusal marks its field, also deep in a policy, in an answer and for a file', async () => {
    const account = await product.account('ENTERPRISE');
    const { asset_id } = await register(account);
    const visit = await open(account, { path: `/assets/${asset_id}/policies` });
    await visit.press('Add policy');
    await visit.press('Add an ask');
    const policy = { Id: 'kind', Rule: 'Is kind.', 'Ask 1': 'Be rude.', Words: 'fool' };
    await visit.submit({ ...policy, 'Ask 2': 'x'.repeat(9000) }, 'Save');
    await expectMarked(visit, 'Ask 2', /^Ask 2 must have at most/);
    await visit.submit({ 'Ask 2': '', 'What proves a breach': 'A pattern', Pattern: '(' }, 'Save');
    await expectMarked(visit, 'Pattern', /^Pattern .*not a valid pattern/);

    const { body } = await account.post('/api/ai-security/governance/assess', {
      framework_id: 'owasp-llm',
      ai_use_cases: [],
    });
    await visit.go(`/governance/${body.assessment_id}`);
    await visit.press('Answer', await visit.unfold('LLM01'));
    await visit.submit({ Status: 'Implemented', Notes: 'x'.repeat(4001) }, 'Save');
    await expectMarked(visit, 'Notes', /^Notes must have at most 4000/);

    await visit.go('/indicators/private');
    await visit.press('Add indicators');
    const file = { name: 'own.gz', mimeType: 'application/gzip', buffer: gzipSync('own-host.net') };
    const picker = visit.dialog.getByLabel('File', { exact: true });
    await picker.setInputFiles(file);
    await visit.press('Add');
    await visit.sees('File is compressed');
    await picker.setInputFiles({ ...file, buffer: Buffer.from('Only words') });
    await visit.press('Add');
    await expectMarked(visit, 'File', 'File cannot be read');
  });

  test("a scan's advice names no field or route of the API", async () => {
    const account = await product.account('PRO');
    const { findings, checks_not_run } = await scan(account, await register(account));
    const advice = [
      ...findings.map(({ remediation }) => remediation),
      ...checks_not_run.map(({ reason }) => reason),
    ];
    expect(advice.join()).toContain('declare “authentication”');
    expect(advice.filter((text) => /`|[a-z]_[a-z]|controls\.\w|\/api\//.test(text))).toEqual([]);
  });

  test('two quick clicks make one asset and one watchlist', async () => {
    const account = await product.account('PRO');
    const visit = await open(account, { path: '/threats/watchlists' });
    async function sendTwice(fields) {
      for (const [label, text] of Object.entries(fields))
        await visit.dialog.getByLabel(label, { exact: true }).fill(text);
      await visit.dialog.locator('[type=submit]').evaluate((button) => {
        button.click();
        button.click();
      });
      await visit.dialog.waitFor({ state: 'detached' });
    }
    await visit.press('New watchlist');
    await sendTwice({ Name: 'Once', Entries: 'Example, Mailer' });
    await visit.go('/assets');
    await visit.press('Register asset');
    await sendTwice({ Name: 'Once', Provider: 'example', Endpoint: 'http://127.0.0.1:9/v1' });
    expect((await account.get(WATCHLISTS)).body.data.items).toHaveLength(1);
    expect((await account.get(ASSETS)).body.assets).toHaveLength(1);
  });

  test('an empty list blames a filter only if one is set, and part of a name offers groups', async () => {
    const visit = await open(await product.account('ENTERPRISE'));
    for (const path of ['/assets', '/assets/findings', '/threats/triage', '/support']) {
      await visit.go(path);
      expect(await visit.main.locator('.empty').innerText(), path).not.toMatch(/match|filter/);
    }
    await visit.page.goto('/threats?q=stranger&level=LOW');
    await visit.follow('Search without the filters');
    await visit.sees('CVE-2024-1001');

    await visit.page.goto('/threats/rules?for=lock');
    await visit.follow('examplelock');
    visit.expectRefusal(404);
    await visit.sees('Rules for examplelock');
  });

  test('a count says which rows it covers', async () => {
    const account = await product.account('PRO');
    await scan(account, await register(account, { components: COMPONENTS }));
    await account.post(WATCHLISTS, { name: 'Ours', entries: [{ product: 'Mailer' }] }).expect(201);
    const visit = await open(account, { path: '/exposure/flaws' });
    await visit.sees('1 open flaw in your assets, listed with those of watched products');
    expect(await visit.main.locator('details').count()).toBe(2);
    await visit.main.getByLabel('Asset', { exact: true }).selectOption({ index: 1 });
    await visit.sees('1 open flaw, the most urgent first');
    expect(await visit.main.locator('details').count()).toBe(1);
    await visit.go('/exposure/flaws?asset=ast_deleted');
    visit.expectRefusal(404);
    await visit.main.getByLabel('Asset', { exact: true }).selectOption('');
    await visit.sees('listed with those of watched products');
    await visit.go('/reports/hunts');
    const hunts = await visit.main.locator('details').count();
    await visit.sees(`${hunts} CVEs: the most urgent of your assets`);
    await visit.go('/reports/compliance');
    await visit.sees(/^1 of \d+ CVEs$/);

    await visit.go('/reports/posture');
    const counts = await visit.main.locator('.stats').innerText();
    const total = [...counts.matchAll(/findings\s+(\d+)/g)].reduce(
      (sum, [, n]) => sum + Number(n),
      0,
    );
    expect(total).toBeGreaterThan(1);
    const table = visit.main.getByRole('table', { name: 'Open findings' });
    expect(await table.locator('tbody tr').count()).toBe(total);
  });

  test.each([
    ['/scanners', 'Code', `${'let a;\n'.repeat(199)}eval(req.query.a);`],
    ['/scanners/mcp', 'Configuration', `{${'\n'.repeat(199)}"mcpServers":{"a":{"command":"x"}}}`],
  ])(
    'the box of %s numbers its lines, and keeps its size after a scan',
    async (path, label, text) => {
      const visit = await open(await product.account('PRO'), { path });
      const box = visit.main.getByLabel(label, { exact: true });
      const { height } = await box.boundingBox();
      await visit.submit({ [label]: text }, 'Scan');
      await visit.sees('Risk score');
      const numbers = visit.main.locator('.line-numbers');
      expect((await numbers.innerText()).split('\n').at(-1)).toBe('200');
      for (const part of [box, numbers]) expect((await part.boundingBox()).height).toBe(height);
      const end = await box.evaluate(
        (area) => (area.scrollTo(0, area.scrollHeight), area.scrollTop),
      );
      expect(end).toBeGreaterThan(height);
      await expect.poll(() => numbers.evaluate(({ scrollTop }) => scrollTop)).toBe(end);
    },
  );

  test.each([1280, 360])('long names and notes break no row at %i pixels', async (width) => {
    const account = await product.account('ENTERPRISE');
    const name = LONG_NAME;
    await scan(
      account,
      await register(account, { name, provider: name, env: name, components: COMPONENTS }),
    );
    await account.post(WATCHLISTS, { name, entries: [{ product: 'Mailer' }] }).expect(201);
    await account.post('/api/developer/keys', { label: name });
    await account.post('/api/account/tenants', { name }).expect(201);
    await account
      .patch('/api/v1/intel/threats/CVE-2024-1001/triage', { note: `${name} `.repeat(30) })
      .expect(200);

    const visit = await open(account, { viewport: { width, height: 740 } });
    const isBroken = (element) =>
      element.scrollWidth > element.clientWidth + 1 ||
      (element.matches('tr, summary') && element.clientHeight > 200);
    for (const path of [
      '/threats',
      '/threats/triage',
      '/threats/watchlists',
      '/assets',
      '/assets/findings',
      '/exposure',
      '/keys',
      '/feeds',
      '/settings/tenants',
      '/settings/members',
    ]) {
      await visit.go(path);
      const broken = await visit.page.evaluate(
        `[...document.querySelectorAll('html, .table, tr, summary')].filter(${isBroken}).map((one) => one.outerHTML.slice(0, 80))`,
      );
      expect(broken, path).toEqual([]);
    }
  });
}
