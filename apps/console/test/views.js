import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ROOT } from '#testing/product/command.js';
import { PASSWORD } from '#testing/product/product.js';
import { MARKUP } from './world.js';

/** Read from the router, so that a new view is tried without being listed here. */
const LISTS = [
  ...readFileSync(join(ROOT, 'apps/console/src/routes.tsx'), 'utf8').matchAll(
    /^ +'?([\w/-]+)'?: \(\) => import/gm,
  ),
].map(([, path]) => `/${path}`);

const THREAT = '/threats/CVE-2024-1002';

function allViews({ asset, service, engagement, assessment, webhook, request }) {
  const tabs = (path, ...names) => [path, ...names.map((name) => `${path}/${name}`)];
  return [
    '/',
    ...LISTS,
    '/threats/rules?for=CVE-2024-1001',
    '/ransomware/examplelock',
    ...tabs(THREAT, 'playbook', 'rules'),
    ...tabs(asset, 'scans', 'tools', 'policies', 'engagements', 'details'),
    ...tabs(service, 'components', 'details'),
    '/threats/MAL-2024-3',
    ...tabs(engagement, 'transcripts', 'changes'),
    ...tabs(webhook, 'attempts'),
    assessment,
    request,
  ];
}

async function showView(visit, path) {
  await visit.go(path);
  await visit.page.evaluate("document.querySelector('main details:not([open]) summary')?.click()");
  await visit.settled();
}

/** Offline no feed syncs, so the next list of sources is changed on its way. */
function pretendFirstSync(visit) {
  async function change(route) {
    const json = await (await route.fetch()).json();
    const [first, second] = json.data.items;
    Object.assign(first, { status: 'ok' });
    Object.assign(second, { status: 'syncing', last_success: null, records: 4000 });
    await route.fulfill({ json });
  }
  return visit.page.route('**/intel/sources', change, { times: 1 });
}

const isMetered = (path) => !/^\/api\/(auth|account|developer)\b/.test(path);

export function views({ product, open, team }) {
  test('no view has a serious accessibility violation, or takes text for markup', async () => {
    expect(LISTS.length).toBeGreaterThan(30);
    const visit = await open(team.owner);
    const violations = await visit.violations();
    for (const path of allViews(team)) {
      await showView(visit, path);
      violations.push(...(await visit.violations('main')));
      expect(await visit.page.locator('#injected').count()).toBe(0);
    }
    expect(violations).toEqual([]);
  });

  test('no view is wider than a phone, or too faint in the dark', async () => {
    const visit = await open(team.owner, {
      viewport: { width: 360, height: 740 },
      colorScheme: 'dark',
    });
    await visit.press('Menu');
    await visit.follow('Feeds', visit.dialog);
    await visit.dialog.waitFor({ state: 'detached' });
    const faults = await visit.violations();
    for (const path of allViews(team)) {
      await showView(visit, path);
      if (await visit.page.evaluate('document.documentElement.scrollWidth > 360'))
        faults.push(`${path} is too wide`);
      faults.push(...(await visit.violations('main', { runOnly: ['color-contrast'] })));
    }
    expect(faults).toEqual([]);
  });

  test('only http and https become links, and the policy refuses markup', async () => {
    const visit = await open(team.owner);
    // The importers drop such references, so the reply is changed on its way.
    const references = [
      'javascript:alert(1)',
      ' data:text/html,x',
      '//example.com',
      'https://example.com/a',
    ];
    await visit.page.route('**/api/v1/intel/threats/*', async (route) => {
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { data: { ...json.data, references } } });
    });
    await visit.go(THREAT);
    await visit.sees(MARKUP);
    const card = visit.main.locator('section', { hasText: 'javascript:alert(1)' });
    await card.waitFor();
    expect(await card.getByRole('link').allInnerTexts()).toEqual(['https://example.com/a']);

    await expect(visit.page.evaluate("document.body.innerHTML = '<b>'")).rejects.toThrow(
      'TrustedHTML',
    );
    await expect.poll(() => visit.problems.splice(0).join()).toContain('TrustedHTML');
  });

  test('the first view needs under 250 KB of gzipped script', async () => {
    const visit = await open(team.owner);
    await visit.main.locator('.chart svg').first().waitFor();
    const loaded = await visit.page.evaluate(
      "performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname)",
    );
    const sizes = loaded
      .filter((path) => path.endsWith('.js'))
      .map((path) => gzipSync(readFileSync(join(ROOT, 'dist/console', path))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`The overview loads ${total} bytes of gzipped script.`);
    expect(total).toBeLessThan(250_000);
  });

  test('a new Free account opens every list within its quotas, and is never polled for', async () => {
    const visit = await open(null, { path: '/register', clock: true });
    // A first sync is when a larger plan would poll.
    await pretendFirstSync(visit);
    await visit.submit({ Email: 'free@example.com', Password: PASSWORD }, 'Create account');
    await visit.sees('First sync');
    const locked = [];
    for (const path of ['/', ...LISTS]) {
      await visit.go(path);
      if ((await visit.main.innerText()).includes('Not in your plan')) locked.push(path);
    }
    expect(locked).toEqual(
      expect.arrayContaining(['/indicators', '/ransomware', '/assets', '/red-team', '/webhooks']),
    );
    expect(locked).not.toContain('/threats');

    const spent = visit.requests.filter(isMetered);
    console.log(`A Free account spent ${spent.length} requests on ${LISTS.length + 1} views.`);
    expect(new Set(spent).size).toBe(spent.length);
    for (const path of ['/threats', '/reports/pipeline', '/']) await visit.go(path);
    await visit.page.clock.fastForward('50:00');
    await visit.page.evaluate(
      "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))",
    );
    await visit.go('/');
    expect(visit.requests.filter(isMetered)).toEqual(spent);
  });

  test('a spent quota says when it ends, and the view then loads by itself', async () => {
    const account = await product.account('FREE', { intel_per_minute: 1 });
    const visit = await open(account, { path: '/feeds', clock: true });
    await visit.sees('0 of 1 left this minute');
    await visit.go('/threats');
    await visit.sees(/The limit of 1 requests? a minute is reached. This loads by itself in/);
    visit.expectRefusal(429);

    await product.admin
      .patch(`/api/admin/accounts/${account.id}`, { limits: { intel_per_minute: 100 } })
      .expect(200);
    await expect.poll(async () => (await account.get('/api/v1/auth/me')).status).toBe(200);
    await visit.page.clock.fastForward('01:01');
    await visit.sees('CVE-2024-1001');
  });

  test('a view says that it is loading, that it failed, and that it found nothing', async () => {
    const visit = await open(team.owner);
    const held = new Promise((hold) => visit.page.route('**/intel/search*', hold, { times: 1 }));
    await visit.openSection('Threats');
    await visit.main.getByRole('searchbox').fill('nothing like it');
    await visit.page.keyboard.press('Enter');
    await visit.main.getByRole('status', { name: 'Loading' }).waitFor();
    await (await held).fulfill({ status: 502, body: '<h1>Bad gateway</h1>' });
    await visit.sees('The server answered with status 502.');
    visit.expectRefusal(502);
    await visit.press('Try again');
    await visit.sees('Nothing matches');
  });

  test('the overview follows a first sync until it is done', async () => {
    const visit = await open(team.owner, { path: '/keys', clock: true });
    await pretendFirstSync(visit);
    await visit.go('/');
    await visit.sees('1 of 2 feeds done');
    await visit.sees('4,000 records so far');
    await visit.page.clock.fastForward('00:35');
    await expect
      .poll(() => visit.main.innerText(), { timeout: 10_000 })
      .not.toContain('First sync');
  });
}
