// The SDK's own stdio transport ends only its direct child, which leaves the server behind `npx`.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { maskSecrets, showable } from '#agent-analysis';
import type { Budget } from './limits.js';
import { withoutSecrets } from './secrets.js';

export interface Launch {
  command: string;
  args: string[];
  /** Beyond the few variables, such as PATH, that every server gets. */
  env: Record<string, string>;
  cwd?: string;
}

const GRACE_MS = 1000;
const STDERR_KEPT = 4000;

const running = new Set<ChildProcess>();

function signalTree({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, signal);
  } catch {
    // The whole group has ended already.
  }
}

/** For a program that is being interrupted. Its servers are in groups that the terminal does not signal. */
export function stopAllProcesses(): void {
  for (const child of running) signalTree(child, 'SIGKILL');
}

export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  private child?: ChildProcess;
  private stderr = '';
  private closing?: Promise<void>;

  constructor(
    private readonly launch: Launch,
    private readonly budget: Budget,
  ) {}

  start(): Promise<void> {
    const { command, args, env, cwd } = this.launch;
    const options = { env: { ...getDefaultEnvironment(), ...env }, cwd, windowsHide: true };
    const child = spawn(command, args, { ...options, detached: process.platform !== 'win32' });
    running.add((this.child = child));
    const buffer = new ReadBuffer({ maxBufferSize: this.budget.limits.maxBytes });
    child.stdout?.on('data', (chunk: Buffer) => this.receive(buffer, chunk));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    // Its exit says more than the broken pipe does.
    child.stdin?.on('error', () => undefined);
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const cause = code === 'ENOENT' ? 'the program or its working folder was not found' : code;
      this.budget.fail(`${showable(command)} could not be started: ${cause}.`);
    });
    child.on('close', (code, signal) => {
      if (!this.closing) this.budget.fail(this.whyItEnded(signal ?? `code ${code}`));
    });
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    return (this.closing ??= this.stop());
  }

  private receive(buffer: ReadBuffer, chunk: Buffer): void {
    if (!this.budget.take(chunk.length)) return void this.child?.stdout?.destroy();
    buffer.append(chunk);
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers log to standard output, and clients pass over those lines.
      }
    }
  }

  private whyItEnded(how: string): string {
    const masked = withoutSecrets(this.stderr, Object.values(this.launch.env));
    const lines = maskSecrets(masked)
      .split('\n')
      .filter((line) => line.trim());
    const telling =
      lines.find((line) => /^\W*(?:\w*error|fatal|npm error)\b/i.test(line)) ?? lines.at(-1);
    return `It ended with ${how} before it had answered.${telling ? ` It said: "${showable(telling)}"` : ''}`;
  }

  private async stop(): Promise<void> {
    const { child } = this;
    if (!child) return;
    const isAlive = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    const exited = isAlive ? once(child, 'exit').catch(() => undefined) : undefined;
    // A client such as `docker run` needs a moment to pass the signal on.
    child.stdin?.end();
    signalTree(child, 'SIGTERM');
    await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
    signalTree(child, 'SIGKILL');
    await exited;
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
    running.delete(child);
    this.onclose?.();
  }
}
