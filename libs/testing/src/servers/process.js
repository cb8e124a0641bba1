// What the checks under tools/ share to run programs of their own, all on loopback.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = join(import.meta.dirname, '../../../..');

const KEPT_OUTPUT = 200_000;
const SETTING =
  /^(FORCE_COLOR|BARTIZAN_|OTEL_|PG|DATABASE_URL$|REDIS_URL$|HOST$|PORT$|NODE_OPTIONS$)/;

const running = new Set();
const folders = [];
const givenPorts = new Set();

process.on('exit', () => {
  for (const program of running) program.signal('SIGKILL');
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** The machine's environment without any setting of the product, and offline. */
export function cleanEnv(env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
  return { ...Object.fromEntries(inherited), BARTIZAN_OFFLINE: '1', ...env };
}

/** A program that runs in the background, and no longer than this one. */
export class Program {
  output = '';
  hasEnded = false;

  constructor(command, args, options = {}) {
    this.child = spawn(command, args.map(String), {
      stdio: ['ignore', 'pipe', 'pipe'],
      ...options,
    });
    const keep = (text) => (this.output = (this.output + text).slice(-KEPT_OUTPUT));
    this.child.stdout.on('data', keep);
    this.child.stderr.on('data', keep);
    this.child.on('error', (error) => keep(`Cannot run ${command}: ${error.message}`));
    running.add(this);
    this.ended = new Promise((resolve) => this.child.on('close', resolve)).finally(() => {
      this.hasEnded = true;
      running.delete(this);
    });
  }

  signal(name) {
    this.child.kill(name);
  }

  /** Resolves with the exit code. */
  stop(signal = 'SIGTERM') {
    this.signal(signal);
    return this.ended;
  }

  /** Waits until `check` gives something, and returns that. */
  until(what, check) {
    return waitFor(what, () => {
      if (this.hasEnded) throw new Error(`Ended while waiting for ${what}:\n${this.output}`);
      return check();
    });
  }

  printed(pattern) {
    return this.until(pattern, () => pattern.exec(this.output));
  }

  answers(url) {
    return this.until(url, () => isOk(url));
  }
}

export function bartizan(args, env) {
  const bin = join(ROOT, 'bin/bartizan.js');
  return new Program(process.execPath, [bin, ...args], { env: cleanEnv(env) });
}

/** Runs a program to its end, and returns its standard output. */
export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 26, ...options });
  if (result.status === 0) return result.stdout;
  const reason = result.error?.message ?? result.stdout + result.stderr;
  throw new Error(`${command} ${args.join(' ')} failed:\n${reason}`);
}

export async function succeeded(program) {
  if ((await program.ended) !== 0) throw new Error(program.output);
}

export async function waitFor(what, check, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(100);
  }
  throw new Error(`Waited ${seconds} s for ${what}.`);
}

export async function isOk(url, timeoutMs = 2000) {
  try {
    const reply = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
    await reply.arrayBuffer();
    return reply.ok;
  } catch {
    return false;
  }
}

/** Below the range of outgoing connections, one of which could take it while its server is down. */
export async function freePort() {
  const port = 20_000 + Math.floor(Math.random() * 10_000);
  const server = createServer().listen(port, '127.0.0.1');
  const isFree = await once(server, 'listening').then(Boolean, () => false);
  await new Promise((resolve) => server.close(resolve));
  if (!isFree || givenPorts.has(port)) return freePort();
  givenPorts.add(port);
  return port;
}

/** A folder outside the checkout, which is removed at the end. */
export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'bartizan-check-'));
  chmodSync(folder, 0o755);
  folders.push(folder);
  return folder;
}

/** Runs a check, and exits with its verdict, which also ends whatever it left running. */
export async function main(check) {
  try {
    await check();
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  process.exit();
}
