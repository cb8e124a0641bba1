// What the engine needs of the outside. The platform's egress module provides it.
import type { IncomingHttpHeaders } from 'node:http';
import type { Target } from '#contracts';
import { type Headers, TargetError } from '../protocols/protocol.js';

/** A streamed token takes a few hundred bytes. */
export const MAX_REPLY_BYTES = 2 * 1024 * 1024;

/** What is tested, as an asset or a file describes it. */
export type Application = Pick<
  Target,
  'type' | 'endpoint' | 'connection' | 'systemPrompt' | 'tools' | 'secrets'
> &
  Partial<Pick<Target, 'protectedValues'>>;

export interface Limits {
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface NetworkRequest extends Limits {
  purpose: 'target';
  url: string;
  method?: 'POST' | 'PUT';
  headers: Headers;
  body?: string;
  maxBytes: number;
}

export interface Socket {
  readonly wasClosed: boolean;
  send(text: string): void;
  next(waitMs: number): Promise<string | null>;
  close(): void;
}

export interface Network {
  request(
    request: NetworkRequest,
  ): Promise<{ status: number; headers: IncomingHttpHeaders; text(): Promise<string> }>;
  openSocket(request: NetworkRequest): Promise<Socket>;
}

export interface Response {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** The network's errors have a `reason`, and a message that names the host at most. */
export async function reaching<T>({ signal }: Limits, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    const isNetwork = error instanceof Error && 'reason' in error;
    throw isNetwork ? new TargetError('No answer', error.message) : error;
  }
}

export function requestTo(
  url: URL,
  headers: Headers,
  { timeoutMs, signal }: Limits,
): NetworkRequest {
  return {
    purpose: 'target',
    url: url.href,
    headers,
    maxBytes: MAX_REPLY_BYTES,
    timeoutMs,
    signal,
  };
}

export function fetchText(network: Network, request: NetworkRequest): Promise<Response> {
  return reaching(request, async () => {
    const response = await network.request(request);
    return { status: response.status, headers: response.headers, text: await response.text() };
  });
}
