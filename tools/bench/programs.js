import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './code/command.js';
import { hasProc, memoryOf } from './memory.js';

/** Runs a program to its end. `megabytes` is its peak memory, as last seen. */
export async function timed(program, args, { env, cwd, timeout } = {}) {
  const start = performance.now();
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    cwd,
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

export const bartizan = (args, options) =>
  timed(process.execPath, [join(ROOT, 'bin/bartizan.js'), ...args], options);
