import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { showable } from '#agent-analysis';
import { type Budget, ListingFailed } from './limits.js';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface Remote {
  url: string;
  headers: Record<string, string>;
  /** The older transport is tried first. */
  isSse?: boolean;
  /** It must not follow redirects itself. */
  fetch: Fetch;
}

/** Fetch would refuse these too, in words that quote them. */
export function checkSendable({ url, headers }: Remote): void {
  const { username, password } = new URL(url);
  if (username || password) {
    throw new ListingFailed('Its URL holds a sign-in. Send that in an Authorization header.');
  }
  const [name] =
    Object.entries(headers).find(([, value]) => /[^\t -~\xA0-\xFF]/.test(value.trim())) ?? [];
  if (name)
    throw new ListingFailed(
      `The header ${showable(name)} has a character that HTTP does not allow.`,
    );
}

function reasonOf(error: unknown): string {
  const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  return showable(cause?.code ?? cause?.message ?? message).replace(/\.$/, '');
}

function refusalIn({ status, headers }: Response, url: URL): string | undefined {
  if (status === 401) return 'It wants a sign-in (HTTP 401).';
  if (status === 403) return 'It refused access (HTTP 403), and may want a sign-in.';
  const location = status >= 300 && status < 400 && headers.get('location');
  const target = location && URL.canParse(location, url.href) && new URL(location, url).origin;
  if (!target || target === url.origin) return undefined;
  return `It redirects to ${showable(target)}, which is another origin and was not contacted.`;
}

/** Keeps every request on the server's origin, and within the budget. */
function guarded(remote: Remote, budget: Budget): Fetch {
  const { origin, host } = new URL(remote.url);
  const fail = (message: string): never => {
    budget.fail(message);
    throw budget.signal.reason;
  };
  return async (target, init = {}) => {
    const url = new URL(target);
    if (url.origin !== origin)
      fail('It named an address on another origin, which was not contacted.');
    // The stream of notifications is optional, and a listing has no use for it.
    const isListening =
      init.method === 'GET' && new Headers(init.headers).has('mcp-protocol-version');
    if (isListening) return new Response(null, { status: 405 });
    const signal = AbortSignal.any([budget.signal, ...(init.signal ? [init.signal] : [])]);
    const response = await remote
      .fetch(url, { ...init, signal, redirect: 'manual' })
      .catch((error: unknown) => {
        if (signal.aborted) throw error;
        return fail(`${host} could not be reached: ${reasonOf(error)}.`);
      });
    const refusal = refusalIn(response, url);
    if (refusal) fail(refusal);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        if (budget.take(chunk.length)) controller.enqueue(chunk);
        else controller.error(budget.signal.reason);
      },
    });
    return new Response(response.body?.pipeThrough(counter), response);
  };
}

export function remoteTransport(kind: 'http' | 'sse', remote: Remote, budget: Budget): Transport {
  const options = { fetch: guarded(remote, budget), requestInit: { headers: remote.headers } };
  const Kind = kind === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Kind(new URL(remote.url), options);
}
