import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { PASSWORD } from '#testing/product/product.js';

// Without these, Chromium calls its maker at every start.
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

// The headless shell has no tabs or address bar to draw for each visit, and so takes less time.
const PROGRAMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error('Put chromium on the PATH, or give its path in CHROMIUM.');
  return found;
}

/** One user's browser, which notes all that it asks for and all that goes wrong in it. */
class Visit {
  problems = [];
  requests = [];

  constructor(page, origins) {
    this.page = page;
    this.main = page.getByRole('main');
    this.dialog = page.getByRole('dialog');
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) this.problems.push(message.text());
    });
    page.on('request', (request) => {
      const url = new URL(request.url());
      if (!origins.includes(url.origin)) this.problems.push(`A request to ${url}`);
      if (url.pathname.startsWith('/api/')) this.requests.push(url.pathname);
    });
  }

  /** Chromium logs every refused request, also where the refusal is what is tested. */
  expectRefusal(status) {
    const others = this.problems.filter((problem) => !problem.includes(`status of ${status}`));
    expect(others.length).toBeLessThan(this.problems.length);
    this.problems = others;
  }

  async signIn(email, password = PASSWORD) {
    await this.submit({ Email: email, Password: password }, 'Sign in');
  }

  async press(name, within = this.page) {
    await within.getByRole('button', { name, exact: true }).click();
  }

  async follow(name, within = this.main) {
    await within.getByRole('link', { name }).first().click();
  }

  async openSection(name) {
    await this.follow(name, this.page.getByRole('navigation', { name: 'Main' }));
    await this.page.getByRole('heading', { level: 1, name }).waitFor();
  }

  async unfold(text) {
    const fold = this.main.locator('details', { hasText: text }).first();
    await fold.locator('summary').first().click();
    return fold;
  }

  /** Fills the fields of the open dialog or else the page, by their labels, and sends them. */
  async submit(fields, button) {
    const scope = (await this.dialog.count()) > 0 ? this.dialog : this.page;
    for (const [label, value] of Object.entries(fields)) {
      const field = scope.getByLabel(label, { exact: true }).filter({ visible: true });
      if (await field.evaluate((element) => element.tagName === 'SELECT'))
        await field.selectOption(value);
      else await field.fill(value);
    }
    await this.press(button, scope);
  }

  /** Waits for the text to show. */
  async sees(text, within = this.page) {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until nothing is loading, and checks that nothing has failed to. */
  async settled() {
    await this.page.locator('h1').waitFor();
    await this.page.waitForFunction(() => !globalThis.document.querySelector('[aria-busy=true]'));
    expect(await this.main.innerText()).not.toMatch(
      /This did not load|This view failed|No view has/,
    );
  }

  /** Moves as the back button does, which is quicker than loading the page anew. */
  async go(path) {
    await this.page.evaluate((to) => {
      globalThis.history.pushState(null, '', to);
      globalThis.dispatchEvent(new globalThis.PopStateEvent('popstate'));
    }, path);
    await this.page.locator(`main[data-view="${path}"]`).waitFor();
    await this.settled();
  }

  /** The serious and critical ones. Playwright's own script is not bound by the page's policy. */
  async violations(within = 'html', options = {}) {
    if (!(await this.page.evaluate('Boolean(window.axe)'))) await this.page.evaluate(axe.source);
    const settings = { resultTypes: ['violations'], preload: false, ...options };
    const violations = await this.page.evaluate(
      async (args) => (await globalThis.axe.run(...args)).violations,
      [within, settings],
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${new URL(this.page.url()).pathname}: ${id} at ${nodes[0].html}`);
  }
}

function signedInAs({ id, email, token }, origin) {
  const expiresAt = Date.now() + 3_600_000;
  const value = JSON.stringify({ email, accountId: id, token, expiresAt, renewAt: expiresAt });
  return {
    cookies: [],
    origins: [{ origin, localStorage: [{ name: 'bartizan.session', value }] }],
  };
}

/** Returns a function that opens the console. A test fails if anything went wrong in its browsers. */
export function useBrowser(product) {
  let browser;
  const visits = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  });
  afterEach(async () => {
    const ended = visits.splice(0);
    await Promise.all(ended.map(({ page }) => page.context().close()));
    expect(ended.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(account, { path = '/', clock, provider, ...options } = {}) {
    const baseURL = provider?.publicUrl ?? product.urls[0];
    const storageState = account ? signedInAs(account, baseURL) : undefined;
    const context = await browser.newContext({
      baseURL,
      storageState,
      reducedMotion: 'reduce',
      ...options,
    });
    if (clock) await context.clock.install();
    const visit = new Visit(await context.newPage(), [baseURL, provider?.issuer]);
    visits.push(visit);
    await visit.page.goto(path);
    if (account) await visit.page.locator('main[data-view]').waitFor();
    await visit.settled();
    return visit;
  };
}
