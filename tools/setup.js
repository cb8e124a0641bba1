// Installs and builds whatever is missing or out of date. It uses only Node's own modules,
// because on a fresh clone it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

const CONSOLE = join('apps', 'console');

function filesUnder(folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file));
}

function serverSources() {
  const files = ['apps', 'libs']
    .flatMap((group) => readdirSync(join(root, group)).map((project) => join(group, project)))
    .filter((project) => project !== CONSOLE)
    .flatMap((project) => filesUnder(join(project, 'src')));
  return [...files.filter((file) => file.endsWith('.ts')), 'tsconfig.base.json', 'package.json'];
}

function consoleSources() {
  const own = ['index.html', 'build.js', 'generate-api.js'].map((file) => join(CONSOLE, file));
  return [...filesUnder(join(CONSOLE, 'src')), ...own, 'docs/openapi.json', 'package-lock.json'];
}

function install() {
  console.error('Installing dependencies...');
  // `npm ci` starts from nothing, which is slow when one package has changed.
  const command = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  run('npm', [...command, '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
}

/** Runs the script unless its sources are as they were when it last succeeded. */
function build(name, script, sources) {
  const stamp = join(root, 'dist', `.built-${name}`);
  const state = sources.map((file) => `${file} ${statSync(join(root, file)).mtimeMs}`).join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;
  console.error(`Building the ${name}...`);
  run(process.execPath, [script]);
  writeFileSync(stamp, state);
}

if (!flags.includes('--no-install') && !isInstalled()) install();
if (flags.includes('--rebuild')) rmSync(join(root, 'dist'), { recursive: true, force: true });
build('server', 'node_modules/typescript/bin/tsc', serverSources());
if (!flags.includes('--no-console')) build('console', join(CONSOLE, 'build.js'), consoleSources());
