import { fastify, type FastifyInstance } from 'fastify';
import type { Platform } from './platform.js';

/** The health routes of a service that has no HTTP of its own. */
export function probeServer(platform: Platform): FastifyInstance {
  const server = fastify();
  server.get('/health/live', () => ({ status: 'ok', checks: {} }));
  server.get('/health/ready', async (_, reply) => {
    const checks = await platform.dependencies();
    const ready = Object.values(checks).every(Boolean);
    return reply.status(ready ? 200 : 503).send({ status: ready ? 'ok' : 'unavailable', checks });
  });
  return server;
}
