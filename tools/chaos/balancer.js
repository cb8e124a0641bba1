import { setTimeout as sleep } from 'node:timers/promises';
import { isOk } from '#testing/servers/process.js';

const PROBE_MS = 500;
const PROBE_TIMEOUT_MS = 3000;
const REQUEST_TIMEOUT_MS = 30_000;

/** The status of a request whose gateway died or froze, which a real balancer answers with a 5xx. */
export const CUT = 'cut';

/** Stands in for a load balancer. It follows the readiness checks, and never sends a request twice. */
export class Balancer {
  turn = 0;
  isOpen = true;

  constructor(urls) {
    this.gateways = urls.map((url) => ({ url, isReady: true, cut: new AbortController() }));
    for (const gateway of this.gateways) this.watch(gateway);
  }

  async watch(gateway) {
    while (this.isOpen) {
      const started = performance.now();
      gateway.isReady = await isOk(`${gateway.url}/health/ready`, PROBE_TIMEOUT_MS);
      if (performance.now() - started >= PROBE_TIMEOUT_MS) {
        gateway.cut.abort();
        gateway.cut = new AbortController();
      }
      await sleep(PROBE_MS);
    }
  }

  /** With none ready it sends all the same, to see what the product itself answers. */
  async request(headers, method, path, body) {
    const ready = this.gateways.filter(({ isReady }) => isReady);
    const choice = ready.length > 0 ? ready : this.gateways;
    const { url, cut } = choice[this.turn++ % choice.length];
    const signal = AbortSignal.any([cut.signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
    try {
      const options = { method, headers, signal, body: body && JSON.stringify(body) };
      const reply = await fetch(url + path, options);
      return { status: reply.status, body: await reply.json() };
    } catch (error) {
      return { status: CUT, body: { message: error.cause?.message ?? error.message } };
    }
  }

  /** A function that calls the API with these headers. Its `ok` returns the body or throws. */
  client(headers) {
    const call = (method, path, body) => this.request(headers, method, path, body);
    const ok = async (...request) => {
      const { status, body } = await call(...request);
      if (status < 300) return body;
      throw new Error(`${request[0]} ${request[1]}: ${status} ${body.message}`);
    };
    return Object.assign(call, { ok, headers });
  }
}
