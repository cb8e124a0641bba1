import type { IncomingHttpHeaders } from 'node:http';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { messageOf } from '../common/start-error.js';

export type EgressFailure = 'refused' | 'unreachable' | 'timeout' | 'too-large' | 'cancelled';

/** The message names the host at most, because a URL's path or query can hold a key. */
export class EgressError extends Error {
  constructor(
    readonly reason: EgressFailure,
    message: string,
  ) {
    super(message);
  }
}

export function toEgressError(error: unknown, host: string, signal: AbortSignal): EgressError {
  if (error instanceof EgressError) return error;
  if (!signal.aborted) return new EgressError('unreachable', `${host}: ${messageOf(error)}`);
  return signal.reason instanceof EgressError
    ? signal.reason
    : new EgressError('cancelled', `The request to ${host} was cancelled`);
}

const DECODERS = new Map<unknown, () => Transform>([
  ['gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

export interface BodyLimits {
  host: string;
  maxBytes: number;
  signal: AbortSignal;
}

/** Read the body or call `discard`, so that the connection is freed. */
export class EgressResponse {
  constructor(
    readonly status: number,
    readonly headers: IncomingHttpHeaders,
    private readonly raw: Readable,
    private readonly limits: BodyLimits,
  ) {
    // A time-out can strike before anyone reads. The reader then gets the error.
    raw.on('error', () => undefined);
  }

  /** The decompressed body, cut off with an error past the size or time limit. */
  async *chunks(): AsyncGenerator<Buffer> {
    const { host, maxBytes, signal } = this.limits;
    const decoder = DECODERS.get(this.headers['content-encoding']?.toLowerCase())?.();
    const body = decoder ? pipeline(this.raw, decoder, () => undefined) : this.raw;
    let size = 0;
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > maxBytes)
          throw new EgressError('too-large', `${host} sent over ${maxBytes} bytes`);
        yield chunk;
      }
    } catch (error) {
      throw toEgressError(error, host, signal);
    } finally {
      this.discard();
    }
  }

  async text(): Promise<string> {
    return (await buffer(this.chunks())).toString();
  }

  discard(): void {
    this.raw.destroy();
  }
}
