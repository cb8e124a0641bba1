#!/usr/bin/env node
import { existsSync } from 'node:fs';

// These commands have entries of their own, which load neither Nest nor the database.
const [, , command] = process.argv;
const entry = ['scan', 'audit', 'inspect', 'mcp'].includes(command)
  ? `${command}/main.js`
  : 'main.js';
const main = new URL(`../dist/apps/cli/src/${entry}`, import.meta.url);

if (!existsSync(main)) {
  console.error('Bartizan is not built yet. Run `npm run build` first.');
  process.exit(1);
}

await import(main.href);
