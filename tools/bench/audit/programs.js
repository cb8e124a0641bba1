import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bartizan, timed } from '../programs.js';

export const NO_PEER = 'osv-scanner is not on the PATH.';
export const hasPeer = spawnSync('osv-scanner', ['--version']).status === 0;

export function audit(path, advisories, cache) {
  return bartizan(['audit', path, '--advisories', advisories, '--format', 'json'], {
    env: { BARTIZAN_CACHE_DIR: cache },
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
  return timed('osv-scanner', args, {
    env: { OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: advisories },
    timeout: timeoutMs,
  });
}

/** In the layout that both programs read. Returns the file's path. */
export function putArchive(advisories, ecosystem, zip) {
  const folder = join(advisories, 'osv-scanner', ecosystem);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'all.zip'), zip);
  return join(folder, 'all.zip');
}
