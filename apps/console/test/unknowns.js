// What was not checked, declared or loaded must not read as a result.
import { expect, test } from 'vitest';
import { register, scan } from '#testing/builders/assets.js';

const card = (visit, name) =>
  visit.main.locator('.card', { has: visit.page.getByRole('heading', { name }) });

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
