import { defineConfig } from 'vitest/config';

const HARNESS = 'libs/testing/src/product';
const BUNDLE = `${HARNESS}/bundle.js`;

const project = (name, include, exclude = [], setups = []) => ({
  extends: true,
  test: { name, include, exclude, globalSetup: [`${HARNESS}/scratch-setup.js`, ...setups] },
});

const testsNamed = (ending) => [`{apps,libs}/*/test/**/*${ending}`, `test/**/*${ending}`];
const [API, SHARED] = ['.api.test.js', '.shared.test.js'].map(testsNamed);
const REAL_DATA = 'test/real-data/*.test.js';

// A run on separate processes would only repeat these.
const WITHOUT_SERVICES =
  '**/{scan-code,scan-mcp,bad-input,readme,retention,code-scans,agent-scans}.api.test.js';
// It moves data between Postgres and the embedded database.
const NEEDS_SERVERS = '**/backup.api.test.js';
const hasServers = process.env.DATABASE_URL && process.env.REDIS_URL;

/** Ends a run with one plain line of totals, for tools that read the log. */
const totals = {
  onTestRunEnd(modules) {
    const count = (state) => modules.flatMap((file) => [...file.children.allTests(state)]).length;
    console.log(
      `${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped`,
    );
  },
};

export default defineConfig({
  test: {
    projects: [
      project('unit', testsNamed('.test.js'), [...API, ...SHARED, REAL_DATA]),
      project('api', API, [hasServers ? WITHOUT_SERVICES : NEEDS_SERVERS], [BUNDLE]),
      project('shared', SHARED, [], [BUNDLE, `${HARNESS}/shared-setup.js`]),
      // It needs Chromium, so it runs only when asked for by name.
      ...(process.argv.includes('console')
        ? [project('console', ['apps/console/test/*.browser.js'])]
        : []),
      ...(process.env.BARTIZAN_REAL_DATA ? [project('real-data', [REAL_DATA])] : []),
    ],
    reporters: ['default', totals],
    env: { BARTIZAN_OFFLINE: '1' },
    // The built product runs as Node loads it, not through Vite.
    server: { deps: { external: [/\/dist\/(apps|libs)\//] } },
    // Each end-to-end file starts a product of its own, which takes about 400 MB. Many wait on jobs
    // and leases, so more files than cores keep a small machine busy.
    maxWorkers: 4,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { requireAssertions: true },
  },
});
