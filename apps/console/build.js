// Builds the console into dist/console.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { generateApi } from './generate-api.js';

const outDir = join(import.meta.dirname, '../../dist/console');

// A test run or a shell may have set another value, which would bundle React's development build.
process.env.NODE_ENV = 'production';

/** The gateway sends these as they are, and compresses nothing itself. */
function compressFiles(folder) {
  for (const name of readdirSync(folder).filter((file) => /\.(js|css|svg)$/.test(file))) {
    const file = join(folder, name);
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  }
}

await generateApi();
await build({
  root: import.meta.dirname,
  configFile: false,
  logLevel: 'warn',
  build: {
    outDir,
    emptyOutDir: true,
    assetsDir: 'static',
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    target: ['chrome123', 'firefox128', 'safari17.5'],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
    // Libraries mark their files "use client", which means nothing without server components.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
compressFiles(join(outDir, 'static'));
