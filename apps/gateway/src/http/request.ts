import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Caller, Origin } from '#contracts';
import type { Access } from '../access/access.js';
import type { QuotaStatus } from '../quotas/quota-status.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Null on open routes, and until the gate has recognised the caller. */
    caller: Caller | null;
    /**
     * The key by which the request is queued fairly in the gateway, the services and the database.
     */
    callerKey: string;
    /** The quotas that this request was charged to. */
    charged: QuotaStatus[] | null;
  }

  interface FastifyContextConfig {
    access?: Access;
    bodyLimit?: number;
    branded?: boolean;
    takesCsv?: boolean;
  }
}

function fromRequest(read: (request: FastifyRequest) => unknown): () => ParameterDecorator {
  return createParamDecorator((_: unknown, context: ExecutionContext) =>
    read(context.switchToHttp().getRequest<FastifyRequest>()),
  );
}

/** The `Caller`. On a route that serves accounts only, it is an `AccountCaller`. */
export const CurrentCaller = fromRequest((request) => request.caller);

export const From = fromRequest((request): Origin => ({
  address: request.ip ?? null,
  userAgent: request.headers['user-agent']?.slice(0, 300),
}));

/** The `SignedIn` caller with its address, for changes that are audited. */
export const Actor = fromRequest((request) => ({
  caller: request.caller,
  address: request.ip ?? null,
}));

export const Charged = fromRequest((request) => request.charged ?? []);
