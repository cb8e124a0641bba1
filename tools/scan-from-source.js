#!/usr/bin/env node
// `bartizan scan` for the pre-commit hook and the GitHub Action, which get a bare checkout of one
// commit. The first run installs and builds it.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
// An interrupted build leaves dist/ behind, so that folder alone shows nothing.
const marker = join(root, 'dist/.ready');

if (!existsSync(marker)) {
  // In a hook, git's variables name the user's repository and not this one.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const { status } = spawnSync(process.execPath, [join(root, 'tools/setup.js')], {
    env: Object.fromEntries(inherited),
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(2);
  writeFileSync(marker, '');
}

process.argv.splice(2, 0, 'scan');
await import('../bin/bartizan.js');
