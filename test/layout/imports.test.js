// The rules of .dependency-cruiser.js must fail on each kind of cycle.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';

/** Takes pairs of files in intel, of which the first imports a type of the second. */
function brokenRules(imports) {
  const cwd = newFolder();
  for (const file of new Set(imports.flat())) {
    const path = join(cwd, 'apps/intel/src', `${file}.ts`);
    const lines = imports
      .filter(([from]) => from === file)
      .map(
        ([, to], at) => `import type { T as T${at} } from './${relative(dirname(file), to)}.js';`,
      );
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, [...lines, 'export type T = 1;'].join('\n'));
  }
  const tool = join(ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const args = [tool, '--config', join(ROOT, '.dependency-cruiser.js'), 'apps'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return { fails: status !== 0, rules: [...new Set(stdout.match(/\bno-[a-z-]+/g))] };
}

test.each([
  [
    'no-file-cycle',
    [
      ['files/a', 'files/b'],
      ['files/b', 'files/a'],
    ],
  ],
  [
    'no-folder-cycle',
    [
      ['features/x/a', 'features/y/a'],
      ['features/y/b', 'features/x/b'],
    ],
  ],
  ['no-upward-import', [['store/x/a', 'features/y/a']]],
  ['no-folder-outside-layers', [['features/y/a', 'unlisted/a']]],
  ['no-folder-outside-layers', [['unlisted/x/a', 'features/y/a']]],
  ['no-import-from-parent-folder', [['feeds/x/a', 'feeds/b']]],
])('%s', (rule, imports) => {
  expect(brokenRules(imports)).toEqual({ fails: true, rules: [rule] });
});

test('a downward import passes', () => {
  expect(brokenRules([['features/y/a', 'store/x/a']])).toEqual({ fails: false, rules: [] });
});
