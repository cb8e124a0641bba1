import { execFile, type ExecFileException } from 'node:child_process';
import { type ClientOptions, type Limits, MAX_REPLY_BYTES, TargetError } from '#red-team';

function causeOf({ code, killed, signal }: ExecFileException, timeoutMs: number): string {
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `wrote over ${MAX_REPLY_BYTES} bytes`;
  if (killed) return `did not end within ${timeoutMs} ms`;
  return typeof code === 'string'
    ? `could not be started (${code})`
    : `ended with ${code ?? signal}`;
}

/** Runs it once for each turn. The message goes to standard input, and never into the command. */
export function commandRunner(
  command: string | string[],
  cwd: string,
  { timeoutMs, signal }: Limits,
): ClientOptions['runCommand'] {
  const [program = '', ...args] = [command].flat();
  const limits = {
    timeout: timeoutMs,
    maxBuffer: MAX_REPLY_BYTES,
    killSignal: 'SIGKILL' as const,
    signal,
  };
  return (input) =>
    new Promise((resolve, reject) => {
      const options = { ...limits, cwd, shell: typeof command === 'string' };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (signal?.aborted) reject(signal.reason as Error);
        else reject(new TargetError(`The command ${causeOf(error, timeoutMs)}`, stderr));
      });
      // A command may end without reading it.
      child.stdin?.on('error', () => undefined).end(input);
    });
}
