import { existsSync, readFileSync } from 'node:fs';

export const NO_PROC = 'memory is read from /proc, which only Linux has';
export const hasProc = existsSync('/proc/self/status');

/** In MB. `VmRSS` is what the process holds now, and `VmHWM` the most that it has held. */
export function memoryOf(pid, field) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) * 1024) / 1e6;
}
