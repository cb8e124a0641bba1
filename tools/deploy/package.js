// Installs Bartizan as a user would, outside the checkout: a packed tarball globally, and the last
// commit by its git URL into a project. Each must then run `serve`, the console and the commands.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cleanEnv, newFolder, Program, ROOT, run } from '#testing/servers/process.js';
import { useEveryCommand } from './commands.js';
import { ADMIN_KEY, useConsole, useEveryService } from './use.js';

/** `npm run` passes its own configuration on, which would point npm back at the checkout. */
function npm(cwd, ...args) {
  const env = Object.entries(cleanEnv()).filter(
    ([name]) => !/^npm_(config_(local_|global_)?prefix|package_|lifecycle_)/.test(name),
  );
  return run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    cwd,
    env: Object.fromEntries(env),
  });
}

/** A repository of its own, as a worktree cannot be named by a git URL. */
function cloneHead() {
  const clone = newFolder();
  run('git', ['clone', '--quiet', ROOT, clone]);
  return clone;
}

function installTarball() {
  const prefix = newFolder();
  const tarball = npm(ROOT, 'pack', '--silent', '--pack-destination', prefix)
    .trim()
    .split('\n')
    .at(-1);
  npm(prefix, 'install', '--global', '--prefix', prefix, join(prefix, tarball));
  return join(prefix, 'bin/bartizan');
}

function installFromGit(clone) {
  const project = newFolder();
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  npm(project, 'install', `git+${pathToFileURL(clone)}`);
  return join(project, 'node_modules/.bin/bartizan');
}

async function assertServes(command, cwd) {
  const settings = { PORT: '0', BARTIZAN_DATA_DIR: newFolder(), BARTIZAN_ADMIN_KEY: ADMIN_KEY };
  const server = new Program(command, ['serve', '--starter'], { cwd, env: cleanEnv(settings) });
  const [, url] = await server.printed(/running at (\S+)/);
  await useEveryService(url);
  await useConsole(url);
  assert.equal(await server.stop(), 0);
}

export async function check() {
  const clone = cloneHead();
  const commands = [installFromGit(clone), installTarball()];
  // Nothing that was installed may lean on where it came from.
  rmSync(clone, { recursive: true });
  for (const command of commands) {
    await assertServes(command, newFolder());
    await useEveryCommand(command);
  }
  return 'a git URL and a global tarball each ran serve, the console, scan, audit, inspect, redteam and mcp';
}
