import { Injectable } from '@nestjs/common';
import { overloaded, type RemoteServer, type ServerListing, TOOL_LIMITS } from '#contracts';
import { type Fetch, ListingFailed, listRemote } from '#mcp-client';
import { currentCallerKey, Egress, FairQueue, SHED } from '#platform';

const LIMITS = { timeoutMs: 10_000, maxBytes: 2 ** 20, maxItems: TOOL_LIMITS.count };
const MAX_WAIT_MS = 10_000;

/** A `Response` with one of these may have no body. */
const BODILESS = [204, 205, 304];

/** Lists MCP servers through Egress. The caller has made sure that they may be contacted. */
@Injectable()
export class ServerLister {
  private readonly queue = new FairQueue({ slots: 20, slotsPerCaller: 5, maxWaiting: 200 });

  constructor(private readonly egress: Egress) {}

  async list(server: RemoteServer): Promise<ServerListing> {
    try {
      const listing = await this.queue.run(currentCallerKey(), MAX_WAIT_MS, () =>
        listRemote({ ...server, fetch: this.fetch }, LIMITS),
      );
      if (listing === SHED) throw overloaded();
      return { offer: listing.offer };
    } catch (error) {
      if (!(error instanceof ListingFailed)) throw error;
      return { failure: error.message };
    }
  }

  private readonly fetch: Fetch = async (url, { method, headers, body, signal } = {}) => {
    const response = await this.egress.request({
      purpose: 'target',
      url: String(url),
      method,
      // Another Host would reach a site that merely shares the proved one's address.
      headers: Object.fromEntries([...new Headers(headers)].filter(([name]) => name !== 'host')),
      body: typeof body === 'string' ? body : undefined,
      signal: signal ?? undefined,
      // The listing's own limits come first, and say more.
      timeoutMs: 2 * LIMITS.timeoutMs,
      maxBytes: 2 * LIMITS.maxBytes,
    });
    const { status } = response;
    const pairs = Object.entries(response.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]);
    if (BODILESS.includes(status)) response.discard();
    const stream = BODILESS.includes(status) ? null : ReadableStream.from(response.chunks());
    return new Response(stream, { status, headers: pairs });
  };
}
