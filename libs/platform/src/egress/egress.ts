import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { AllowList, hostOf } from '../common/addresses.js';
import type { Settings } from '../settings/settings.js';
import { Guard, type Resolver, systemResolver } from './guard.js';
import { EgressError, EgressResponse, toEgressError } from './response.js';
import { EgressSocket } from './socket.js';

export type Purpose = 'feed' | 'sso' | 'target' | 'webhook';

/** The sign-on provider is the operator's own, and so are the endpoints that it names. */
type Guarded = Exclude<Purpose, 'sso'>;

export interface EgressRequest {
  purpose: Purpose;
  url: string;
  method?: Dispatcher.HttpMethod;
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, the body included. */
  timeoutMs: number;
  /** After decompression. */
  maxBytes: number;
  signal?: AbortSignal;
}

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS_FOR_ANY_HOST = ['accept', 'accept-encoding', 'if-modified-since', 'if-none-match'];

/** The one way out of the product. Only feeds follow redirects. They and single sign-on use a proxy. */
export class Egress {
  private readonly guards: Record<Guarded, Guard>;
  private readonly feedAgent: Dispatcher;
  private readonly proxied: boolean;

  constructor(
    private readonly settings: Settings,
    resolve: Resolver = systemResolver,
  ) {
    const { values, env } = settings;
    const guard = (entries: string[], hint: string): Guard =>
      new Guard(new AllowList(entries), resolve, hint);
    this.guards = {
      feed: guard([], 'A feed may not redirect to it.'),
      target: guard(values.BARTIZAN_TARGET_ALLOW, 'To reach it, list it in BARTIZAN_TARGET_ALLOW.'),
      webhook: guard(
        values.BARTIZAN_WEBHOOK_ALLOW,
        'To reach it, list it in BARTIZAN_WEBHOOK_ALLOW.',
      ),
    };
    const httpsProxy = env.https_proxy ?? env.HTTPS_PROXY ?? '';
    const httpProxy = env.http_proxy ?? env.HTTP_PROXY ?? '';
    const noProxy = env.no_proxy ?? env.NO_PROXY ?? '';
    this.proxied = Boolean(httpsProxy || httpProxy);
    this.feedAgent = new EnvHttpProxyAgent({ httpsProxy, httpProxy, noProxy });
  }

  /** Throws an EgressError unless a response arrives, of whatever status. */
  async request(wanted: EgressRequest): Promise<EgressResponse> {
    if (wanted.purpose === 'feed' && this.settings.values.BARTIZAN_OFFLINE) {
      throw new EgressError('refused', 'No feed is contacted while BARTIZAN_OFFLINE is set.');
    }
    const first = httpUrl(wanted.url);
    const signal = deadline(wanted, first.host);
    let hop = { url: first, sent: wanted };

    for (let redirects = 0; ; redirects++) {
      const response = await this.send(hop.url, hop.sent, hostOf(first), signal);
      const { location } = response.headers;
      if (wanted.purpose !== 'feed' || !REDIRECTS.includes(response.status) || !location) {
        return response;
      }
      response.discard();
      if (redirects === MAX_REDIRECTS) {
        throw new EgressError('refused', `${first.host} redirected over ${MAX_REDIRECTS} times`);
      }
      const url = httpUrl(location, hop.url);
      hop = { url, sent: redirected(hop.sent, hop.url, url, response.status) };
    }
  }

  /** Opens a WebSocket at an http or https address. `timeoutMs` is for the handshake. */
  async openSocket(wanted: EgressRequest & { purpose: Guarded }): Promise<EgressSocket> {
    const url = httpUrl(wanted.url);
    const dispatcher = this.guards[wanted.purpose].dispatcherFor(hostOf(url));
    const headers = { 'user-agent': 'Bartizan', ...wanted.headers };
    const socket = new EgressSocket(url, { dispatcher, headers }, wanted);
    await socket.opened(wanted.timeoutMs);
    return socket;
  }

  /** Whether the operator has listed the URL's host for this purpose. */
  isAllowListed(purpose: Guarded, url: string): Promise<boolean> {
    return this.guards[purpose].lists(hostOf(httpUrl(url)));
  }

  async close(): Promise<void> {
    const guards = Object.values(this.guards);
    await Promise.all([this.feedAgent.destroy(), ...guards.map((guard) => guard.close())]);
  }

  private async send(
    url: URL,
    { purpose, method = 'GET', headers, body, maxBytes }: EgressRequest,
    firstHost: string,
    signal: AbortSignal,
  ): Promise<EgressResponse> {
    try {
      const response = await request(url, {
        dispatcher: this.dispatcherFor(purpose, hostOf(url), firstHost),
        method,
        headers: { 'user-agent': 'Bartizan', ...headers },
        body,
        signal,
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      const limits = { host: url.host, maxBytes, signal };
      return new EgressResponse(response.statusCode, response.headers, response.body, limits);
    } catch (error) {
      throw toEgressError(error, url.host, signal);
    }
  }

  private dispatcherFor(purpose: Purpose, host: string, firstHost: string): Dispatcher {
    if (purpose === 'sso') return this.feedAgent;
    // A feed's URL is the operator's own, so its host may be private. Where it redirects may not.
    if (purpose === 'feed' && host === firstHost) return this.feedAgent;
    const guarded = this.guards[purpose].dispatcherFor(host);
    // Behind a proxy, it is the proxy that resolves names.
    return purpose === 'feed' && this.proxied ? this.feedAgent : guarded;
  }
}

function httpUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : null;
  if (url && ['http:', 'https:'].includes(url.protocol)) return url;
  throw new EgressError('refused', 'Only http and https URLs can be requested.');
}

function deadline({ timeoutMs, signal }: EgressRequest, host: string): AbortSignal {
  const timeout = new AbortController();
  const error = new EgressError('timeout', `${host} did not answer within ${timeoutMs} ms`);
  setTimeout(() => timeout.abort(error), timeoutMs).unref();
  return signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal;
}

function redirected(sent: EgressRequest, from: URL, to: URL, status: number): EgressRequest {
  if (from.protocol === 'https:' && to.protocol === 'http:') {
    throw new EgressError('refused', `${from.host} redirected from https to http`);
  }
  const sameOrigin = from.origin === to.origin;
  const headers = Object.entries(sent.headers ?? {}).filter(
    ([name]) => sameOrigin || HEADERS_FOR_ANY_HOST.includes(name.toLowerCase()),
  );
  const keepsBody = sameOrigin && (status === 307 || status === 308);
  return {
    ...sent,
    headers: Object.fromEntries(headers),
    ...(!keepsBody && { method: 'GET', body: undefined }),
  };
}
