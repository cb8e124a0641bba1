import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

export function scratchRoot() {
  return process.env.BARTIZAN_TEST_SCRATCH;
}

export function newFolder() {
  return mkdtempSync(join(scratchRoot(), 'f'));
}
