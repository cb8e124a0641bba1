import type { FastifyRequest } from 'fastify';
import { ADMIN, FairQueue, Pacer, type Release, SHED } from '#platform';
import { isWrite } from '../access/rules.js';

const LARGE_BODY_BYTES = 64 * 1024;
/** About how long a body holds the event loop, for parsing, checking and passing on. */
const BODY_BYTES_PER_MS = 20 * 1024;
const MAX_WAIT_MS = 30_000;

/** Undefined for a request that need not queue. */
export type Slot = Promise<Release | typeof SHED> | undefined;

/** Limits one caller's concurrent uploads and writes on each route. */
export class RouteQueues {
  private readonly uploads = new FairQueue({ slots: Infinity, slotsPerCaller: 3 });
  private readonly large = new FairQueue({ slots: Infinity, slotsPerCaller: 1 });
  private readonly writes = new FairQueue({ slots: Infinity, slotsPerCaller: 8 });
  private readonly pacer = new Pacer();

  /** Further large bodies stay in their sockets, where they cost neither memory nor time. */
  toUpload(request: FastifyRequest): Slot {
    this.pacer.recordActivity(request.callerKey);
    const isLarge = Number(request.headers['content-length']) > LARGE_BODY_BYTES;
    return isLarge && request.callerKey !== ADMIN
      ? this.uploads.acquire(queueKey(request), MAX_WAIT_MS)
      : undefined;
  }

  /** Writes wait here and not in a service, so that their caller's authority is checked after the wait. */
  toStart(request: FastifyRequest, bodyBytes: number): Slot {
    if (request.callerKey === ADMIN) return undefined;
    if (bodyBytes > LARGE_BODY_BYTES) return this.toParse(request, bodyBytes);
    const { access } = request.routeOptions.config;
    const needsTurn = request.caller && access && isWrite(access, request.method);
    return needsTurn ? this.writes.acquire(queueKey(request), MAX_WAIT_MS) : undefined;
  }

  private async toParse(
    request: FastifyRequest,
    bodyBytes: number,
  ): Promise<Release | typeof SHED> {
    const release = await this.large.acquire(queueKey(request), MAX_WAIT_MS);
    if (release === SHED) return SHED;
    const { callerKey } = request;
    const costMs = bodyBytes / BODY_BYTES_PER_MS;
    await (this.pacer.pause(callerKey) ?? this.pacer.rest(callerKey, costMs));
    this.pacer.charge(callerKey, costMs);
    return release;
  }
}

function queueKey({ callerKey, routeOptions }: FastifyRequest): string {
  return `${callerKey} ${routeOptions.url}`;
}
