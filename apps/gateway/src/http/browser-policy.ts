import { IncomingMessage, type OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import cors from '@fastify/cors';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import helmet from 'helmet';
import type { Settings } from '#platform';

const EXPOSED_HEADERS = [
  'x-request-id',
  'retry-after',
  'ratelimit',
  'ratelimit-policy',
  'x-ratelimit-limit',
  'x-ratelimit-remaining',
  'x-ratelimit-reset',
];

/**
 * Stricter than the policy of other replies, whose inline styles Swagger UI and the printable
 * reports need. Trusted Types make the browser refuse any text that script assigns as markup.
 */
export const CONSOLE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** They are the same on every reply, and Fastify's plugin would work them out again for each. */
function securityHeaders(): OutgoingHttpHeaders {
  const directives = {
    'font-src': ["'self'"],
    'style-src': ["'self'", "'unsafe-inline'"],
    // Pages must also work over plain HTTP, as on a laptop.
    'upgrade-insecure-requests': null,
  };
  const sample = new ServerResponse(new IncomingMessage(new Socket()));
  helmet({ contentSecurityPolicy: { directives } })(sample.req, sample, () => undefined);
  return { ...sample.getHeaders() };
}

/** Whether a page of another site sent this, which CORS does not list. Programs send no Origin. */
export function isFromForeignPage({ headers, host }: FastifyRequest, settings: Settings): boolean {
  const { origin } = headers;
  // Behind a proxy that rewrites Host, only the browser can tell that the page is ours.
  if (origin === undefined || headers['sec-fetch-site'] === 'same-origin') return false;
  const listed = settings.values.BARTIZAN_CORS_ORIGINS;
  if (listed.includes('*') || listed.includes(origin)) return false;
  return !URL.canParse(origin) || new URL(origin).host !== host.toLowerCase();
}

/** Security headers on every reply, and CORS for the origins that the operator lists. */
export async function setBrowserPolicy(
  fastify: FastifyInstance,
  settings: Settings,
): Promise<void> {
  const headers = securityHeaders();
  fastify.addHook('onRequest', (_, reply, done) => {
    void reply.headers(headers);
    done();
  });

  const origins = settings.values.BARTIZAN_CORS_ORIGINS;
  if (origins.length === 0) return;
  await fastify.register(cors, {
    origin: origins.includes('*') ? '*' : origins,
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: EXPOSED_HEADERS,
    strictPreflight: false,
    maxAge: 600,
  });
}
