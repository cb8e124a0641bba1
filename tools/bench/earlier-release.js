// An earlier release, built from this repository's history, to measure beside today's code.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '#testing/product/command.js';

export const EARLIER = { version: '0.3.0', commit: '1f78c0f' };

/** Returns the path of its command. The build is kept for later runs. */
export function buildEarlierRelease() {
  const cwd = join(tmpdir(), `bartizan-release-${EARLIER.commit}`);
  if (!existsSync(join(cwd, 'package.json'))) {
    const input = execFileSync('git', ['archive', EARLIER.commit], { cwd: ROOT, maxBuffer: 1e9 });
    mkdirSync(cwd, { recursive: true });
    execFileSync('tar', ['-x'], { cwd, input });
  }
  execFileSync('npm', ['run', '-s', 'setup'], { cwd });
  return join(cwd, 'bin/bartizan.js');
}
