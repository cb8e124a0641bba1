import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './code/command.js';
import { hasProc, memoryOf } from './memory.js';

/** The CPU seconds of all programs that have ended, with their own children. Linux counts in 100ths. */
function childrensCpuSeconds() {
  if (!hasProc) return NaN;
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Runs a program to its end. `megabytes` is its peak memory, as last seen. */
export async function timed(program, args, { env, cwd, timeout } = {}) {
  const [start, cpuBefore] = [performance.now(), childrensCpuSeconds()];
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
  const seconds = (performance.now() - start) / 1000;
  return { output, code, megabytes, seconds, cpuSeconds: childrensCpuSeconds() - cpuBefore };
}

export const bartizan = (args, options) =>
  timed(process.execPath, [join(ROOT, 'bin/bartizan.js'), ...args], options);
