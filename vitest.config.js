import { defineConfig } from 'vitest/config';

const project = (name, include, exclude = [], setups = []) => ({
  extends: true,
  test: { name, include, exclude, globalSetup: ['test/support/scratch.js', ...setups] },
});

const BUNDLE = 'test/support/bundle.js';
const SHARED = 'test/**/*.shared.test.js';

// A run on separate processes would only repeat these.
const WITHOUT_SERVICES =
  '**/{verdicts,file-forms,readers,eu-tiers,command,cli,bad-input,compatibility,readme,manual,retention,scan,scans}.test.js';
// It moves data between Postgres and the embedded database.
const NEEDS_SERVERS = '**/backup.test.js';
const hasServers = process.env.DATABASE_URL && process.env.REDIS_URL;
const skipped = [hasServers ? WITHOUT_SERVICES : NEEDS_SERVERS];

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
      project('unit', ['{apps,libs}/*/test/**/*.test.js']),
      project('api', ['test/**/*.test.js'], ['test/real-data/**', SHARED, ...skipped], [BUNDLE]),
      project('shared', [SHARED], [], [BUNDLE, 'test/support/shared-setup.js']),
      // It needs Chromium, so it runs only when asked for by name.
      ...(process.argv.includes('console')
        ? [project('console', ['test/console/*.browser.js'])]
        : []),
      ...(process.env.BARTIZAN_REAL_DATA
        ? [project('real-data', ['test/real-data/*.test.js'])]
        : []),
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
