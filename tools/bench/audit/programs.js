import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../code/command.js';
import { hasProc, memoryOf } from '../memory.js';

export const NO_PEER = 'osv-scanner is not on the PATH.';
export const hasPeer = spawnSync('osv-scanner', ['--version']).status === 0;

/** Runs a program to its end. `megabytes` is its peak memory, as last seen. */
async function timed(program, args, env, timeout = undefined) {
  const start = performance.now();
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    timeout,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let megabytes = 0;
  const watch = setInterval(() => {
    try {
      if (hasProc) megabytes = memoryOf(child.pid, 'VmHWM');
    } catch {
      // It has just ended.
    }
  }, 100);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  clearInterval(watch);
  return { output, code, megabytes, seconds: (performance.now() - start) / 1000 };
}

export const bartizan = (args, env) =>
  timed(process.execPath, [join(ROOT, 'bin/bartizan.js'), ...args], env);

export function audit(path, advisories, cache) {
  return bartizan(['audit', path, '--advisories', advisories, '--format', 'json'], {
    BARTIZAN_CACHE_DIR: cache,
  });
}

export function osvScanner(path, advisories, timeoutMs = undefined) {
  const args = [
    'scan',
    'source',
    '--offline',
    '--no-resolve',
    '--all-packages',
    '--format',
    'json',
    '-r',
    path,
  ];
  return timed(
    'osv-scanner',
    args,
    { OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: advisories },
    timeoutMs,
  );
}

/** In the layout that both programs read. Returns the file's path. */
export function putArchive(advisories, ecosystem, zip) {
  const folder = join(advisories, 'osv-scanner', ecosystem);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'all.zip'), zip);
  return join(folder, 'all.zip');
}
