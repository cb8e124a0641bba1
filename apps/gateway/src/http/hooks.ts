import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import { type Log, withRequestContext } from '#platform';
import { type Access, open } from '../access/access.js';
import type { Gate } from '../access/gate.js';
import type { AuditDeclaration } from '../audit/declaration.js';
import { isDocsRoute } from '../openapi/openapi.js';
import type { UsageRecorder } from '../quotas/usage-recorder.js';

export interface KnownRoute {
  method: string;
  url: string;
  access?: Access;
  audit?: AuditDeclaration;
}

function inRequestContext<T>(request: FastifyRequest, work: () => T): T {
  const { id: requestId, callerKey, span } = request;
  return withRequestContext({ requestId, callerKey, traceParent: span?.traceParent }, work);
}

/** Gives each request its id, and returns a list that fills as routes are added. */
export function prepareRequests(fastify: FastifyInstance, gate: Gate): KnownRoute[] {
  fastify.decorateRequest('callerKey', '');
  fastify.decorateRequest('caller', null);
  fastify.decorateRequest('charged', null);
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('x-request-id', request.id);
    request.callerKey = gate.callerKeyOf(request);
    done();
  });
  fastify.addHook('preHandler', (request, _, done) => inRequestContext(request, done));

  const routes: KnownRoute[] = [];
  fastify.addHook('onRoute', (route) => {
    if (isLibraryRoute(route)) route.config = { ...route.config, access: open };
    route.bodyLimit = route.config?.bodyLimit ?? route.bodyLimit;
    const { access, audit } = route.config ?? {};
    routes.push({ method: String(route.method), url: route.url, access, audit });
  });
  return routes;
}

/** Routes that Swagger UI and the CORS plugin add, where we cannot put a declaration. */
function isLibraryRoute({ method, url }: RouteOptions): boolean {
  return isDocsRoute(url) || (method === 'OPTIONS' && url === '*');
}

export function guardRequests(fastify: FastifyInstance, gate: Gate): void {
  fastify.addHook('onRequest', (request, reply) =>
    inRequestContext(request, () => gate.admit(request, reply)),
  );
  fastify.addHook('preValidation', (request, _, done) => {
    if (request.method === 'GET') return done();
    inRequestContext(request, () => gate.confirm(request)).then(() => done(), done);
  });
}

export function recordRequests(fastify: FastifyInstance, usage: UsageRecorder, log: Log): void {
  fastify.addHook('onResponse', (request, reply, done) => {
    usage.record(request, reply.statusCode);
    const level = request.url.startsWith('/health/') ? 'debug' : 'info';
    inRequestContext(request, () => log[level]('Request', describe(request, reply)));
    done();
  });
}

/** The route's pattern and not the URL, whose query says what a team is looking into. */
function describe(request: FastifyRequest, reply: FastifyReply): Record<string, unknown> {
  return {
    method: request.method,
    route: request.routeOptions.url,
    status: reply.statusCode,
    ms: Math.round(reply.elapsedTime),
    account_id: request.caller?.kind === 'account' ? request.caller.accountId : undefined,
  };
}
