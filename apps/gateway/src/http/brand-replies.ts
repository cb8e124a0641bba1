import type { FastifyInstance, onSendHookHandler } from 'fastify';
import { brandOf, type Publisher, publisherOf } from '#contracts';
import { withLetterhead } from '#platform';

/** It works on the text of the reply, so that one cached as bytes need not be parsed again. */
function withPublisher(json: string, publisher: Publisher): string {
  return `{"publisher":${JSON.stringify(publisher)},${json.slice(1)}`;
}

const addBrand: onSendHookHandler = (request, reply, payload, done) => {
  const brand = brandOf(request.caller);
  const isText = typeof payload === 'string' || Buffer.isBuffer(payload);
  if (!brand || !isText || reply.statusCode >= 300) return done(null, payload);

  const type = String(reply.getHeader('content-type'));
  const publisher = publisherOf(brand);
  if (type.startsWith('application/json')) done(null, withPublisher(payload.toString(), publisher));
  else if (type.startsWith('text/html')) done(null, withLetterhead(payload.toString(), publisher));
  else done(null, payload);
};

/** Puts an account's name on the replies of the routes that are declared `branded`. */
export function brandReplies(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    // In front, as the hook of a HEAD route measures the body and then drops it.
    if (route.config?.branded) route.onSend = [addBrand, route.onSend ?? []].flat();
  });
}
