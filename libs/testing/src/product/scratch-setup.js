import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scratchRoot } from '../scratch/scratch.js';
import { dropServerTemplate } from './stores.js';

/** One folder holds all that a run writes, and goes when the run ends. */
export function setup() {
  // Vitest calls this once for each project.
  if (scratchRoot()) return undefined;
  const root = mkdtempSync(join(tmpdir(), 'bartizan-test-'));
  process.env.BARTIZAN_TEST_SCRATCH = root;
  return async () => {
    await dropServerTemplate();
    delete process.env.BARTIZAN_TEST_SCRATCH;
    rmSync(root, { recursive: true, force: true });
  };
}
