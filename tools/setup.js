// Installs what is missing, and has Nx build what is out of date. It uses only Node's own modules,
// because on a fresh clone it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const flags = process.argv.slice(2);

function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function readPackages(lockFile) {
  return JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages;
}

function isInstalled() {
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = readPackages('node_modules/.package-lock.json');
  return Object.entries(readPackages('package-lock.json')).every(
    ([path, wanted]) =>
      path === '' ||
      wanted.optional ||
      wanted.devOptional ||
      installed[path]?.version === wanted.version,
  );
}

function install() {
  console.error('Installing dependencies...');
  // `npm ci` starts from nothing, which is slow when one package has changed.
  const command = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  run('npm', [...command, '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
}

/** Nx's report is shown only if the build fails. */
function build() {
  if (!existsSync(join(root, 'dist'))) console.error('Building...');
  const { status, stdout, stderr } = spawnSync('npx', ['--no', 'nx', 'run-many', '-t', 'build'], {
    cwd: root,
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  if (status === 0) return;
  console.error(stdout, stderr);
  process.exit(status ?? 1);
}

if (!flags.includes('--no-install') && !isInstalled()) install();
build();
