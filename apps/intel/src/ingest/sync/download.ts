import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { HOUR_MS } from '#contracts';
import { retryAfterMs, type Egress, type EgressResponse } from '#platform';
import type { RequestOptions } from '../../feeds/common/feed.js';
import { NotFound, SyncError } from '../../feeds/common/sync-errors.js';
import type { Validators } from '../../store/entities/source.entity.js';

const MAX_BYTES = 2 * 2 ** 30;
const EDGE_BYTES = 1000;

export interface DownloadRequest extends RequestOptions {
  url: string;
  path: string;
  validators?: Validators;
  silenceMs: number;
  signal: AbortSignal;
}

export interface Downloaded {
  validators: Validators;
  /** The start and the end of the body, where an envelope has its counts. */
  edges: string;
}

/** Saves a reply to a file. Returns null if it is not modified. */
export async function download(
  egress: Egress,
  request: DownloadRequest,
): Promise<Downloaded | null> {
  const { url, method, body, path, validators, silenceMs } = request;
  const { host } = new URL(url);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), silenceMs);
  try {
    const response = await egress.request({
      purpose: 'feed',
      url,
      method,
      body,
      timeoutMs: HOUR_MS,
      maxBytes: MAX_BYTES,
      headers: { 'accept-encoding': 'gzip', ...conditions(validators), ...request.headers },
      signal: AbortSignal.any([request.signal, silence.signal]),
    });
    if (response.status !== 200) {
      response.discard();
      if (response.status === 304 && validators) return null;
      throw refusal(response, host);
    }
    const edges = await save(response, path, () => timer.refresh());
    return {
      edges,
      validators: { etag: response.headers.etag, lastModified: response.headers['last-modified'] },
    };
  } catch (error) {
    throw silence.signal.aborted
      ? new SyncError(`${host} was silent for ${silenceMs / 1000} s.`)
      : error;
  } finally {
    clearTimeout(timer);
  }
}

function conditions({ etag, lastModified }: Validators = {}): Record<string, string> {
  return {
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
}

async function save(response: EgressResponse, path: string, onData: () => void): Promise<string> {
  let [start, end] = ['', ''];
  async function* watched(): AsyncGenerator<Buffer> {
    for await (const chunk of response.chunks()) {
      onData();
      if (start.length < EDGE_BYTES) start += chunk.toString('latin1', 0, EDGE_BYTES);
      end = (end + chunk.subarray(-EDGE_BYTES).toString('latin1')).slice(-EDGE_BYTES);
      yield chunk;
    }
  }
  await pipeline(watched(), createWriteStream(path));
  return `${start}\n${end}`;
}

const HINTS = new Map([
  [401, ': check the key'],
  [403, ': it is throttling us, or refuses the key'],
  [404, ': check the URL and the key'],
  [429, ': it is throttling us'],
]);

function refusal({ status, headers }: EgressResponse, host: string): SyncError {
  const Failure = status === 404 ? NotFound : SyncError;
  const pauseMs = retryAfterMs(headers['retry-after']);
  const retryAfter = pauseMs > 0 ? new Date(Date.now() + pauseMs) : undefined;
  return new Failure(`${host} answered ${status}${HINTS.get(status) ?? ''}.`, retryAfter);
}
