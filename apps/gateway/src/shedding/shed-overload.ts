// Past its capacity the gateway answers 503, and so never builds a long queue. A request holds
// a place only while we work on it, and its bytes count as they arrive: a slow client costs little.
import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { overloaded } from '#contracts';
import { type Platform, SHED_METRIC } from '#platform';
import { Load, type Share } from './load.js';
import { Turnstile } from './turnstile.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Null for a health probe, which is never shed, and once the request is over. */
    share: Share | null;
  }
}

/** Bodies and replies held at one time. Parsing and passing on take a few times as much. */
const MAX_BYTES = 128 * 1024 * 1024;
const SMALL_BODY_BYTES = 16 * 1024;
const CONNECTIONS_PER_PLACE = 10;

function hasBody({ headers }: FastifyRequest): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}

export function shedOverload(fastify: FastifyInstance, { settings, metrics }: Platform): void {
  const places = settings.values.BARTIZAN_MAX_REQUESTS;
  const load = new Load(places, MAX_BYTES);
  const count = metrics.counter(SHED_METRIC);
  metrics.gauge({ name: 'http_requests_running', help: 'Requests being worked on.' }, () => [
    { value: load.working },
  ]);
  const refusal = (): Error => {
    count({});
    return overloaded();
  };
  const takePlace = ({ share }: FastifyRequest): Error | undefined =>
    share && !load.startWork(share) ? refusal() : undefined;

  fastify.server.maxConnections = Math.max(10_000, places * CONNECTIONS_PER_PLACE);
  const turnstile = new Turnstile(fastify.server.maxConnections);
  fastify.decorateRequest('share', null);

  fastify.addHook('onRequest', (request, reply, done) => {
    if (request.routeOptions.url?.startsWith('/health/')) return done();
    const share = (request.share = { isWorking: false, isRefused: false, bytes: 0 });
    reply.raw.once('close', () => {
      request.share = null;
      load.release(share);
    });
    turnstile.enter((isInTime) => done(isInTime && request.share ? takePlace(request) : refusal()));
  });

  fastify.addHook('preParsing', (request, _, body, done) => {
    if (!request.share || !hasBody(request)) return done(null, body);
    load.pauseWork(request.share);
    const meter = new Transform({
      transform(chunk: Buffer, __, next): void {
        const { share } = request;
        const isSmall = (share?.bytes ?? 0) + chunk.length <= SMALL_BODY_BYTES;
        if (!share || load.addUpload(share, chunk.length, isSmall)) return next(null, chunk);
        share.isRefused = true;
        next(refusal());
      },
    });
    body.on('error', (error) => meter.destroy(error));
    // What is left of a refused body is dropped, so that the client gets to read the refusal.
    meter.on('error', () => body.resume());
    done(null, body.pipe(meter));
  });

  fastify.addHook('preValidation', (request, _, done) => {
    // After a flood, many a read is still here whose client has long given up.
    const isUnwanted = request.method === 'GET' && request.socket.destroyed;
    done(isUnwanted ? overloaded() : takePlace(request));
  });

  fastify.addHook('onSend', ({ share }, reply, payload, done) => {
    // Fastify would hang up, and a client that is still sending would see a reset and no 503.
    if (share?.isRefused) void reply.removeHeader('connection');
    const isWhole = typeof payload === 'string' || Buffer.isBuffer(payload);
    // A stream is still being worked on.
    if (share && isWhole) {
      load.pauseWork(share);
      load.addBytes(share, payload.length);
    }
    done(null, payload);
  });
}
