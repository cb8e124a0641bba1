import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Settings } from '#platform';
import type { GatewayOptions } from '../../config/gateway-options.js';

/**
 * Returns the first step of stopping. A load balancer learns of a stop late, so for a while the
 * gateway fails its readiness check and goes on serving, and asks each client to connect anew.
 */
export function prepareDrain(
  fastify: FastifyInstance,
  options: GatewayOptions,
  { values }: Settings,
): () => Promise<void> {
  fastify.addHook('onSend', (_, reply, payload, done) => {
    if (options.draining) void reply.header('connection', 'close');
    done(null, payload);
  });
  return () => {
    options.draining = true;
    return sleep(values.BARTIZAN_DRAIN_SECONDS * 1000);
  };
}
