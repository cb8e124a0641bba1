import { EventEmitter, once } from 'node:events';
import { WebSocket, type WebSocketInit } from 'undici';
import { EgressError } from './response.js';

interface SocketLimits {
  /** For all that it receives. */
  maxBytes: number;
  signal?: AbortSignal;
}

/** A WebSocket whose messages are read one by one, as text. Call `close` when done. */
export class EgressSocket {
  private readonly socket: WebSocket;
  private readonly changes = new EventEmitter();
  private readonly unread: string[] = [];
  private bytes = 0;
  private failure: EgressError | null = null;

  constructor(
    private readonly url: URL,
    init: WebSocketInit,
    private readonly limits: SocketLimits,
  ) {
    this.socket = new WebSocket(url.origin + url.pathname + url.search, init);
    this.socket.binaryType = 'arraybuffer';
    this.socket.onopen = () => this.changes.emit('change');
    this.socket.onmessage = ({ data }) => this.receive(Buffer.from(data as string));
    this.socket.onclose = ({ code }) => {
      this.failure ??= new EgressError('unreachable', `${url.host} closed the socket (${code})`);
      this.changes.emit('change');
    };
  }

  /** Whether the other side ended it, as opposed to a limit of ours. */
  get wasClosed(): boolean {
    return this.failure?.reason === 'unreachable';
  }

  async opened(timeoutMs: number): Promise<void> {
    const isInTime = await this.change(timeoutMs);
    if (isInTime && !this.failure) return;
    this.close();
    throw isInTime
      ? new EgressError('unreachable', `${this.url.host} did not accept a WebSocket`)
      : new EgressError('timeout', `${this.url.host} did not answer within ${timeoutMs} ms`);
  }

  send(text: string): void {
    if (this.failure) throw this.failure;
    this.socket.send(text);
  }

  /** Null if none comes in time. Throws once the socket has ended and all of it is read. */
  async next(waitMs: number): Promise<string | null> {
    if (this.unread.length === 0 && !this.failure) await this.change(waitMs);
    this.limits.signal?.throwIfAborted();
    if (this.unread.length === 0 && this.failure) throw this.failure;
    return this.unread.shift() ?? null;
  }

  close(): void {
    this.socket.close();
  }

  private receive(message: Buffer): void {
    // An empty message takes memory too.
    this.bytes += message.length + 64;
    if (this.bytes <= this.limits.maxBytes) this.unread.push(message.toString());
    else {
      const sent = `${this.url.host} sent over ${this.limits.maxBytes} bytes`;
      this.failure ??= new EgressError('too-large', sent);
      this.unread.length = 0;
      this.close();
    }
    this.changes.emit('change');
  }

  private async change(waitMs: number): Promise<boolean> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), waitMs);
    const signal = AbortSignal.any([late.signal, this.limits.signal ?? late.signal]);
    const changed = await once(this.changes, 'change', { signal }).catch(() => null);
    clearTimeout(timer);
    return changed !== null;
  }
}
