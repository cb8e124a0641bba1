import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Metrics, Span, Tracing } from '#platform';

declare module 'fastify' {
  interface FastifyRequest {
    /** Undefined when tracing is off. */
    span: Span | undefined;
  }
}

/** The route's pattern. URLs would make a series for each id, and say what a team looks into. */
function routeOf(request: FastifyRequest): string {
  return request.routeOptions.url ?? 'unknown';
}

function isProbe(request: FastifyRequest): boolean {
  return routeOf(request).startsWith('/health/');
}

export function countRequests(fastify: FastifyInstance, metrics: Metrics): void {
  const countRequest = metrics.counter({
    name: 'http_requests_total',
    help: 'Requests answered, without health probes.',
    labels: ['method', 'route', 'status'],
  });
  const observe = metrics.durations({
    name: 'http_request_duration_seconds',
    help: 'From the start of a request to the end of its reply.',
    labels: ['method', 'route'],
  });
  const countOutcome = metrics.counter({
    name: 'availability_requests_total',
    help: 'The same requests, as the availability target counts them: a 5xx has failed.',
    labels: ['outcome'],
  });
  // `rate` misses the first failures of a series that begins with them.
  for (const outcome of ['ok', 'failed']) countOutcome({ outcome }, 0);

  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    if (isProbe(request)) return done();
    const labels = { method: request.method, route: routeOf(request) };
    countRequest({ ...labels, status });
    observe(labels, elapsedTime / 1000);
    countOutcome({ outcome: status >= 500 ? 'failed' : 'ok' });
    done();
  });
}

export function traceRequests(fastify: FastifyInstance, tracing: Tracing): void {
  fastify.decorateRequest('span', undefined);
  fastify.addHook('onRequest', (request, reply, done) => {
    if (isProbe(request)) return done();
    const { method, id, headers } = request;
    const route = routeOf(request);
    const span = tracing.start(`${method} ${route}`, 'server', headers.traceparent?.toString());
    if (!span) return done();
    request.span = span;
    // Unlike onResponse, this also comes when the caller has hung up.
    reply.raw.once('close', () =>
      span.end(reply.statusCode >= 500 ? String(reply.statusCode) : undefined, {
        'http.request.method': method,
        'http.route': route,
        'http.response.status_code': reply.raw.headersSent ? reply.statusCode : undefined,
        'bartizan.request_id': id,
      }),
    );
    done();
  });
}
