import type { FastifyRequest } from 'fastify';
import { FairQueue, type Release, type SHED } from '#platform';
import { isWrite } from '../access/rules.js';

const LARGE_BODY_BYTES = 64 * 1024;
const MAX_WAIT_MS = 30_000;

/**
 * Limits what one caller has under way on one route. Large bodies go one at a time, because parsing
 * them holds the event loop. Writes wait here and not in a service, so that their caller's
 * authority is checked after the wait.
 */
export class RequestTurns {
  private readonly large = new FairQueue({ slots: Infinity, slotsPerCaller: 1 });
  private readonly writes = new FairQueue({ slots: Infinity, slotsPerCaller: 8 });

  /** Undefined for a request that needs no turn. */
  take(request: FastifyRequest, bodyBytes: number): Promise<Release | typeof SHED> | undefined {
    if (request.caller?.kind === 'admin') return undefined;
    const line = `${request.callerKey} ${request.routeOptions.url}`;
    if (bodyBytes > LARGE_BODY_BYTES) return this.large.acquire(line, MAX_WAIT_MS);
    const { access } = request.routeOptions.config;
    const needsTurn = request.caller && access && isWrite(access, request.method);
    return needsTurn ? this.writes.acquire(line, MAX_WAIT_MS) : undefined;
  }
}
