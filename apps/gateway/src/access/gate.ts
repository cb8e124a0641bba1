import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from '#contracts';
import { Quotas } from '../quotas/quotas.js';
import { Throttles } from '../quotas/throttles.js';
import { Callers } from './callers.js';
import { assertAllowed, isWrite } from './rules.js';

/** Every request passes here before its body is read: who, then tier and scope, then quota. */
@Injectable()
export class Gate {
  constructor(
    private readonly callers: Callers,
    private readonly quotas: Quotas,
    private readonly throttles: Throttles,
  ) {}

  callerKeyOf(request: FastifyRequest): string {
    return this.callers.keyOf(request, request.routeOptions.config.access);
  }

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    if (request.is404) throw new ApiError('NOT_FOUND', 'No such route. They are listed at /docs.');
    const { access } = request.routeOptions.config;
    if (!access) throw new ApiError('FORBIDDEN', 'This route declares no access, so it is closed.');
    if (access.kind === 'open') return;

    // Replies differ by caller, and some hold a key.
    void reply.header('cache-control', 'no-store');
    const { caller, windows } = await this.callers.recognise(request, access);
    request.caller = caller;
    if (caller.kind === 'account') request.callerKey = caller.payerId;
    assertAllowed(access, request.method, caller);

    if (access.kind === 'metered') await this.quotas.charge(request, reply, access.group, windows);
    else if (caller.kind === 'account') await this.throttles.accountRoute(caller.userId);
  }

  /** A body can take minutes to arrive, and its sender may have been demoted or removed since. */
  async confirm(request: FastifyRequest): Promise<void> {
    const { access } = request.routeOptions.config;
    if (!access || request.caller?.kind !== 'account') return;
    const fresh = isWrite(access, request.method);
    const { caller } = await this.callers.recognise(request, access, { fresh });
    request.caller = caller;
    assertAllowed(access, request.method, caller);
  }
}
