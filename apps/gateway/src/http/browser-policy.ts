import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';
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

/** Security headers on every reply, and CORS for the origins that the operator lists. */
export async function setBrowserPolicy(
  fastify: FastifyInstance,
  settings: Settings,
): Promise<void> {
  await fastify.register(helmet, {
    contentSecurityPolicy: {
      directives: {
        'font-src': ["'self'"],
        'style-src': ["'self'", "'unsafe-inline'"],
        // Pages must also work over plain HTTP, as on a laptop.
        'upgrade-insecure-requests': null,
      },
    },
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
