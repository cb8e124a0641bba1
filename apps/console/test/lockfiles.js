import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const FLAWED = 'langflow==1.2.0\nsix==1.16.0\n';
const FIXED = 'langflow==1.3.0\nsix==1.16.0\n';

const CISO = '/api/orchestrator/god-mode/ciso';

const assetPath = ({ asset_id }) => `/api/ai-security/assets/${asset_id}`;

async function service(account, name, components) {
  const details = { name, type: 'service', components };
  return (await account.post('/api/ai-security/assets/register', details).expect(200)).body;
}

const requirements = (content, path = 'requirements.txt') => ({ files: [{ path, content }] });

async function drop(visit, name, text) {
  const dataTransfer = await visit.page.evaluateHandle(
    ([name, text]) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await visit.page.locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
}

function choose(visit, name, content) {
  return visit.dialog
    .getByLabel('Drop lockfiles')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

async function downloaded(visit, button) {
  const [file] = await Promise.all([visit.page.waitForEvent('download'), visit.press(button)]);
  return readFileSync(await file.path(), 'utf8');
}

async function save(visit, fields, button = 'Save') {
  await visit.submit(fields, button);
  await visit.dialog.waitFor({ state: 'detached' });
}

export function lockfiles({ product, open, team }) {
  test('a dropped lockfile gives upgrades, and the fixed one clears list, grade and reports', async () => {
    const account = await product.account('PRO');
    const visit = await open(account);
    const { main } = visit;

    /** Reads each view as soon as it has loaded, so that a reply from the cache would show. */
    async function expectEverywhere(upgrade) {
      const { posture_grade, posture_score } = (await account.get(CISO)).body;
      for (const path of ['/', '/exposure', '/exposure/flaws', '/reports']) {
        await visit.go(path);
        const text = await main.innerText();
        expect(text, path).toContain(upgrade ?? 'No open flaws');
        if (!upgrade) expect(text, path).not.toContain('langflow 1.2.0');
        if (path.startsWith('/exposure')) continue;
        expect(text, path).toContain(`${posture_score} of 100`);
        expect(await main.getByRole('img', { name: `Grade ${posture_grade}` }).count()).toBe(1);
      }
      const printed = await downloaded(visit, 'Printable report');
      expect(/What to do first.*langflow.*Flows.*Summary/s.test(printed)).toBe(Boolean(upgrade));
      await visit.go('/reports/posture');
      expect((await main.innerText()).includes('CVE-2024-1004')).toBe(Boolean(upgrade));
      await visit.go('/assets');
      const [{ security_score }] = (await account.get('/api/ai-security/assets')).body.assets;
      expect(await main.locator('.score').innerText()).toBe(String(security_score));
      return posture_score;
    }

    await drop(visit, 'requirements.txt', FLAWED);
    expect(await visit.violations()).toEqual([]);
    await visit.submit({ 'Name of the service': 'Flows' }, 'Find upgrades');
    await visit.page.waitForURL('/assets/*');
    await visit.sees('langflow 1.2.0 → 1.3.0');
    expect(await main.innerText()).not.toMatch(/engagement/i);
    const before = await expectEverywhere('langflow 1.2.0 → 1.3.0');

    await visit.follow('Flows');
    await visit.press('Upload lockfile');
    await choose(visit, 'requirements.txt', Buffer.from(`\ufeff${FIXED}`, 'utf16le'));
    await save(visit, {}, 'Upload');
    await visit.sees('No open flaws');
    expect(await expectEverywhere(null)).toBeGreaterThan(before);
    await visit.go('/reports');
    expect(await main.locator('.stats').first().innerText()).toMatch(/Resolved\s+1\b/);
  });

  test('editing adds and removes components, and keeps the rest of 5,000 as they were', async () => {
    const account = await product.account('PRO');
    const many = Array.from({ length: 4999 }, (_, at) => ({
      ecosystem: 'npm',
      name: `package-${at}`,
      version: '1.0.0',
      file: 'package-lock.json',
      line: at + 1,
      direct: false,
      dev: true,
      via: ['express'],
    }));
    const asset = await service(account, 'Large', many);
    const visit = await open(account, { path: `/assets/${asset.asset_id}/components` });
    await visit.sees('package-lock.json:1 · via express');
    await visit.press('Edit');
    expect(await visit.violations()).toEqual([]);
    await visit.dialog.getByLabel('Filter components').fill('package-4321');
    await visit.press('Remove package-4321 1.0.0');
    await visit.submit({ 'Add components': 'langchain 0.0.131' }, 'Save');
    await visit.sees('cannot read “langchain 0.0.131”');
    await save(visit, { 'Add components': 'PyPI langchain 0.0.131\ntorch==1.13.0' });

    expect((await account.get(assetPath(asset))).body.components).toEqual([
      ...many.filter(({ name }) => name !== 'package-4321'),
      { ecosystem: 'PyPI', name: 'langchain', version: '0.0.131' },
      { ecosystem: 'PyPI', name: 'torch', version: '1.13.0' },
    ]);
  });

  test('an upload keeps typed components, and a refused one changes nothing', async () => {
    const account = await product.account('PRO');
    const visit = await open(account, { path: '/assets' });
    const names = async () => {
      const asset_id = visit.page.url().split('/').at(-1);
      const { components } = (await account.get(assetPath({ asset_id }))).body;
      return components.map(({ name }) => name).sort();
    };
    await visit.press('Register asset');
    await visit.dialog.getByText('Type in components').click();
    await choose(visit, 'requirements.txt', 'six==1.16.0\n');
    await save(
      visit,
      { Name: 'Mixed', Type: 'Service', 'Add components': 'torch==1.13.0' },
      'Register',
    );
    await visit.page.waitForURL('/assets/*');
    expect(await names()).toEqual(['six', 'torch']);

    await visit.press('Upload lockfile');
    await choose(visit, 'yarn.lock', Buffer.alloc(4_000_000));
    await visit.sees('These files have 4 MB, and an upload takes 3.7 MB.');
    await visit.press('Remove yarn.lock');
    await choose(visit, 'package-lock.json', '{"lockfileVersion": 3,');
    await visit.submit({}, 'Upload');
    await visit.sees('package-lock.json', visit.dialog.getByRole('alert'));
    visit.expectRefusal(400);
    expect(await names()).toEqual(['six', 'torch']);

    await visit.press('Remove package-lock.json');
    await choose(visit, 'requirements-dev.txt', 'pytest\n');
    await choose(visit, 'go.mod', 'module example.com/app\n\ngo 1.21.0\n');
    await visit.dialog.getByLabel('Keep the components of other files').check();
    await save(visit, {}, 'Upload');
    expect(await names()).toEqual(['pytest', 'six', 'stdlib', 'torch']);
    await visit.sees('go.mod: Go 1.21.0 is its minimum.');
    await visit.sees('2 components could not be checked in full');
    await visit.sees('Exposure is not known');

    await visit.press('Upload lockfile');
    await choose(visit, 'requirements.txt', 'idna==3.7\n');
    await save(visit, {}, 'Upload');
    expect(await names()).toEqual(['idna', 'torch']);
  });

  test('exposure marks its flaws, assigns and closes one, and exports them', async () => {
    const { owner } = team;
    const asset = await service(
      owner,
      'Flows',
      requirements(`${FLAWED}pillow==9.0.0\nstealer==1.0\n`),
    );
    team.service = `/assets/${asset.asset_id}`;
    await service(owner, 'Bare');
    const visit = await open(owner, { path: '/exposure/flaws' });
    const headOf = (id) => visit.main.locator('summary', { hasText: id }).innerText();
    expect(await headOf('PYSEC-2024-2')).toMatch(/Related to KEV\s+Medium, assumed/);
    expect(await headOf('MAL-2024-3')).toMatch(/Malware\s+Critical/);
    await visit.sees(/\d assets? (has|have) no components/);
    expect(await downloaded(visit, 'CSV')).toContain('CVE-2024-1004');
    expect(JSON.parse(await downloaded(visit, 'VEX')).bomFormat).toBe('CycloneDX');

    await visit.press('Triage', await visit.unfold('CVE-2024-1004'));
    await save(visit, { Owner: owner.email, Due: '2099-01-02' });
    expect(await headOf('CVE-2024-1004')).toContain(`${owner.email}, due Jan 2, 2099`);
    await visit.press('Triage', await visit.unfold('MAL-2024-3'));
    await save(visit, { Status: 'Not affected' });
    expect(await visit.main.innerText()).not.toContain('MAL-2024-3');

    await visit.page.keyboard.press('Control+k');
    await visit.page.keyboard.type('pysec-2024-2');
    await visit.page.keyboard.press('Enter');
    await visit.sees('CVE-2024-1002 (KEV)');
    await visit.sees('Fixed in 10.0.1');
    expect(await visit.main.getByRole('button', { name: 'Triage' }).count()).toBe(0);
    await visit.go('/threats/GHSA-2222-3333-4444/playbook');
    const yours = visit.main.getByRole('table', { name: 'In your assets now' });
    expect(await yours.innerText()).toMatch(/Flows\s+langflow 1.2.0\s+1.3.0/);
  });

  test('a row whose findings differ in owner or due date says that it varies', async () => {
    const account = await product.account('PRO');
    const one = await service(account, 'Flows', requirements(FLAWED));
    const two = await service(account, 'Drafts', requirements(FLAWED));
    const finding_id = 'CVE-2024-1004:langflow@1.2.0';
    const visit = await open(account);

    async function expectAfter(asset, due_at, inRows, inPrint) {
      await account
        .patch(`${assetPath(asset)}/triage`, { finding_id, owner: 'me', due_at })
        .expect(200);
      await visit.page.reload();
      for (const path of ['/exposure', '/exposure/flaws', '/reports']) {
        await visit.go(path);
        const row = visit.main.locator('summary', { hasText: 'langflow 1.2.0' });
        expect(await row.locator('small').textContent(), path).toContain(inRows);
      }
      const printed = await downloaded(visit, 'Printable report');
      const cells = [...printed.matchAll(/<td>(.*?)<\/td>/gs)].map(([, text]) => text);
      expect(cells.slice(2, 4)).toEqual(inPrint);
    }

    const { email } = account;
    await expectAfter(one, '2099-01-02', 'Owner varies, due date varies', ['Varies', 'Varies']);
    await expectAfter(two, '2099-01-03', `${email}, due date varies`, [email, 'Varies']);
    await expectAfter(two, '2099-01-02', `${email}, due Jan 2, 2099`, [email, '2099-01-02']);

    // The end of 2 January in California.
    const due_at = '2099-01-03T07:59:59Z';
    await account.patch(`${assetPath(one)}/triage`, { finding_id, due_at }).expect(200);
    await expectAfter(two, due_at, `${email}, due Jan`, [email, '2099-01-03 07:59 UTC']);
  });

  test('a watched product is in the exposure, and marked as in no asset', async () => {
    const account = await product.account('PRO');
    const list = { name: 'Mail', entries: [{ product: 'Mailer' }] };
    expect((await account.post('/api/v1/intel/watchlists', list)).ok).toBe(true);
    const visit = await open(account, { path: '/exposure/flaws' });
    const head = visit.main.locator('summary', { hasText: 'CVE-2024-1002' });
    expect(await head.innerText()).toMatch(/Mailer · in no known asset\s+Watched\s+KEV/);
  });
}
