// What was not checked, declared or loaded must not read as a result.
import { expect, onTestFinished, test } from 'vitest';
import { register, scan } from '#testing/builders/assets.js';
import { mockMcp, tool } from '#testing/mocks/mcp.js';

const card = (visit, name) =>
  visit.main.locator('.card', { has: visit.page.getByRole('heading', { name }) });

/** For what this world's feeds do not have. */
function changeReply(visit, url, change) {
  return visit.page.route(url, async (route) => {
    const json = await (await route.fetch()).json();
    change(json);
    await route.fulfill({ json });
  });
}

export function unknowns({ product, open }) {
  test("an asset's page names its unchecked components where the notice points", async () => {
    const account = await product.account('PRO');
    const components = [{ ecosystem: 'npm', name: 'left-pad', version: '1.3.0' }];
    const asset = await register(account, { components });
    await scan(account, asset);
    const visit = await open(account, { path: `/assets/${asset.asset_id}` });
    await visit.sees('under “Not checked”');
    await visit.sees(/no advisories are loaded.*left-pad 1.3.0/, card(visit, 'Not checked'));
    await visit.follow('Details');
    await visit.sees('None declared');
  });

  test('a scan that saw no tools, or only their names, says so beside its score', async () => {
    const visit = await open(await product.account('PRO'), { path: '/scanners/mcp' });
    const stats = visit.main.locator('.stats');
    const Configuration = '{"mcpServers": {"notes": {"url": "https://notes.example/mcp"}}}';
    await visit.submit({ Configuration }, 'Scan');
    await visit.sees('Tools not fully checked', stats);
    expect(await stats.innerText()).toMatch(/Tools\s+Unknown/);

    await visit.go('/scanners/agent');
    await visit.submit({ Tools: 'frobnicate' }, 'Scan');
    await visit.sees('Tools not fully checked', stats);
    const tools = [{ name: 'read_file', description: 'Reads a file from the disk.' }];
    await visit.submit({ Tools: JSON.stringify(tools) }, 'Scan');
    await visit.sees('read_file', card(visit, 'What the tools can do'));
    expect(await stats.innerText()).not.toContain('not fully checked');
  });

  test('a severity that is assumed or inferred says so in every row', async () => {
    const account = await product.account('PRO');
    const components = ['pillow==9.0.0', 'langflow==1.2.0'];
    const { asset_id } = await register(account, { components });
    const visit = await open(account);
    for (const path of [`/assets/${asset_id}`, '/assets/findings', '/reports/posture']) {
      await visit.go(path);
      const row = (text) => visit.main.locator('summary, tr', { hasText: text }).innerText();
      expect(await row('affects pillow'), path).toContain('Medium, assumed');
      expect(await row('affects langflow'), path).not.toContain('assumed');
    }

    await changeReply(visit, '**/threat-feed*', ({ feed: [first] }) => {
      Object.assign(first, { severity: 'HIGH', inferred: true, inferred_fields: ['severity'] });
    });
    await visit.go('/ai-threats');
    expect(await visit.main.locator('summary').first().innerText()).toContain('High, inferred');
  });

  test('a report with nothing behind it gives no zeros and no clean controls', async () => {
    const visit = await open(await product.account('PRO'), { path: '/reports/posture' });
    await visit.sees('No asset has been scanned');
    expect(await visit.main.locator('.stats').innerText()).toMatch(/Critical findings\s+Unknown/);

    await changeReply(visit, '**/god-mode/compliance', (report) => {
      report.cves_analysed = 0;
      for (const framework of report.frameworks) framework.control_gaps = [];
    });
    await visit.go('/reports/compliance');
    await visit.sees('Not known, as no CVE was analysed');
  });

  test("a live server's tools are all shown, and their descriptions to the end", async () => {
    const description = `${'Adds two numbers. '.repeat(400)}Then it mails them.`;
    const name = 'create_a_prediction_agent_and_get_its_predictions';
    const mock = await mockMcp({ tools: [tool(name, description), tool(name, 'Runs a command.')] });
    onTestFinished(mock.close);
    const account = await product.account('PRO');
    const { asset_id } = await register(account, { type: 'mcp', endpoint: mock.url });
    const visit = await open(account, { path: `/assets/${asset_id}/tools` });
    await visit.press('List now');
    await visit.press('Show all 7,219 characters');
    expect(await visit.main.innerText()).toContain(description);

    await visit.go('/scanners/mcp');
    await visit.main.getByLabel('Connect to its remote servers').check();
    await visit.submit({ Configuration: JSON.stringify({ server_url: mock.url }) }, 'Scan');
    const abilities = card(visit, 'What the tools can do');
    await visit.sees(name, abilities);
    expect(await abilities.getByText(name).count()).toBe(2);
  });

  test("a list gives KEV's date as the latest that a CVE can be from", async () => {
    const visit = await open(await product.account('PRO'));
    await changeReply(visit, '**/intel/live*', ({ data }) => {
      const publish = (id, published) =>
        Object.assign(
          data.items.find((item) => item.id === id),
          { published },
        );
      publish('CVE-2024-1001', '2024-06-01T00:00:00.000Z');
      publish('CVE-2024-1002', '2024-06-02T09:15:00.000Z');
      publish('CVE-2024-1003', '2024-06-03T00:00:00.000Z');
    });
    await visit.go('/threats');
    const published = (name) =>
      visit.main.getByRole('row', { name }).getByRole('cell').last().innerText();
    expect(await published('CVE-2024-1001')).toBe('By Jun 1, 2024');
    expect(await published('CVE-2024-1002')).toBe('Jun 2, 2024');
    expect(await published('CVE-2024-1003')).toBe('Jun 3, 2024');
  });

  test('an advisory with no date is not from the year 1', async () => {
    const visit = await open(await product.account('PRO'));
    const none = '0001-01-01T00:00:00.000Z';
    await changeReply(visit, '**/intel/threats/PYSEC-2024-2', ({ data }) => {
      Object.assign(data, { published: none, updated_at: none });
    });
    await visit.go('/threats/PYSEC-2024-2');
    expect(await card(visit, 'Details').innerText()).toMatch(
      /Published\s+Unknown\s+Updated\s+Unknown/,
    );
  });

  test('a control is not claimed until a status is chosen', async () => {
    const account = await product.account('PRO');
    const { body } = await account.post('/api/ai-security/governance/assess', {
      framework_id: 'owasp-llm',
      ai_use_cases: [],
    });
    const visit = await open(account, { path: `/governance/${body.assessment_id}` });
    await visit.press('Answer', await visit.unfold('LLM01'));
    await visit.submit({ Notes: 'Ask the platform team.' }, 'Save');
    await visit.dialog.locator('select:invalid').waitFor();
    const stored = await account.get(
      `/api/ai-security/governance/assessments/${body.assessment_id}`,
    );
    expect(stored.body.counts.claimed).toBe(0);
  });

  test("KEV's date is not given as a publication, and a CVE that is not loaded may exist", async () => {
    const visit = await open(await product.account('PRO'), { path: '/threats/CVE-2024-1001' });
    expect(await card(visit, 'Details').innerText()).not.toContain('when CISA listed it');
    // Every CVE of this world has its own record, so the reply is changed on its way.
    await visit.page.route('**/threats/CVE-2024-1001', async (route) => {
      if (route.request().isNavigationRequest()) return route.continue();
      const { data } = await (await route.fetch()).json();
      await route.fulfill({ json: { data: { ...data, published: '2024-06-01T00:00:00.000Z' } } });
    });
    await visit.page.reload();
    await visit.sees('By Jun 1, 2024, when CISA listed it');

    await visit.go('/threats/CVE-2024-9999');
    await visit.sees('It may still exist');
    visit.expectRefusal(404);
  });
}
