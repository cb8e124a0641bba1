import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = join(import.meta.dirname, '../../../..');

const SETTING =
  /^(FORCE_COLOR|BARTIZAN_|DATABASE_URL$|REDIS_URL$|HOST$|PORT$|NODE_OPTIONS$|.*_proxy$)/i;

/** An environment that has the given settings and none from the machine. */
export function withSettings(env) {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
  return { ...Object.fromEntries(inherited), BARTIZAN_OFFLINE: '1', ...env };
}

/** A run of `bartizan`: of another `entry`, or from the bundle of bundle.js where the run has one. */
export class Command {
  stdout = '';
  stderr = '';

  constructor(args, env = {}, options = {}) {
    const { asShipped = ['scan', 'audit', 'inspect'].includes(args[0]) } = options;
    const own = (!asShipped && process.env.BARTIZAN_TEST_BUNDLE) || join(ROOT, 'bin/bartizan.js');
    this.child = spawn(process.execPath, [options.entry ?? own, ...args], {
      env: withSettings(env),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.ended = once(this.child, 'close').then(([code]) => {
      this.hasEnded = true;
      return { code, stdout: this.stdout, stderr: this.stderr, output: this.stdout + this.stderr };
    });
  }

  /** Waits until the output matches, and returns the match. */
  async printed(pattern) {
    for (;;) {
      const match = pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
      if (match) return match;
      if (this.hasEnded) throw new Error(`Ended without ${pattern}:\n${this.stdout}${this.stderr}`);
      await sleep(25);
    }
  }

  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.ended;
  }
}

export function runCommand(args, env, options) {
  return new Command(args, env, options).ended;
}
