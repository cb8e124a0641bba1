// Others' clients and validators, from the virtual environment in BARTIZAN_CLIENTS.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const hasClients = Boolean(process.env.BARTIZAN_CLIENTS);

export const runClient = (program, args, options) =>
  promisify(execFile)(join(process.env.BARTIZAN_CLIENTS, 'bin', program), args, {
    maxBuffer: 2 ** 26,
    ...options,
  });

/** What a script of this folder prints. */
export async function python(script, ...args) {
  const { stdout } = await runClient('python', [join(import.meta.dirname, script), ...args]);
  return JSON.parse(stdout);
}
