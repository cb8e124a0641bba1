// The tests start hundreds of processes, and most of each start goes to finding modules. So they
// start the built product as a bundle. The tests of the README, `scan`, the console and real data
// start it as it ships.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { ROOT } from './command.js';

/** These load files of their own, or are seldom used. */
const LEFT_OUT =
  /^(@electric-sql|@node-rs|@opentelemetry|@fastify\/static|pino$|piscina|jsonc-parser|swagger-ui)|tree-sitter/;

/** Each module still finds its workers and files from where it really lies. */
const keepPlaces = {
  name: 'keep-places',
  transform: {
    filter: { code: 'import.meta' },
    handler: (code, path) =>
      code
        .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path).href))
        .replaceAll('import.meta.dirname', JSON.stringify(dirname(path))),
  },
};

export async function setup() {
  // Vitest calls this once for each project.
  if (process.env.BARTIZAN_TEST_BUNDLE) return undefined;
  // Within the checkout, so that it finds the packages that are left out.
  const dir = join(ROOT, 'node_modules/.cache', `bartizan-bundle-${process.pid}`);
  await build({
    input: join(ROOT, 'dist/apps/cli/src/main.js'),
    platform: 'node',
    external: [LEFT_OUT],
    plugins: [keepPlaces],
    // Nest names optional packages that are not installed.
    logLevel: 'silent',
    output: {
      dir,
      entryFileNames: '[name].mjs',
      chunkFileNames: '[name]-[hash].mjs',
      keepNames: true,
      strictExecutionOrder: true,
    },
  });
  process.env.BARTIZAN_TEST_BUNDLE = join(dir, 'main.mjs');
  return () => {
    delete process.env.BARTIZAN_TEST_BUNDLE;
    rmSync(dir, { recursive: true, force: true });
  };
}
