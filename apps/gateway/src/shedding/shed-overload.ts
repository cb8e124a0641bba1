// Past a caller's share of its capacity the gateway answers 503, and so never builds a long queue.
// A request holds a place only while we work on it, and its bytes count as they arrive.
import { type Readable, Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { overloaded } from '#contracts';
import { type Count, type Platform, type Release, SHED, SHED_METRIC } from '#platform';
import { Turnstile } from './admission-queue.js';
import { Load, type Share } from './capacity.js';
import { RequestTurns, type Turn } from './route-queues.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Null for a health probe, which is never shed, and once the request is over. */
    share: Share | null;
    /** Called once the reply is ready. Hanging up ends no turn, as the work goes on. */
    endTurn: Release | null;
  }
}

/** Bodies and replies held at one time. Parsing and passing on take a few times as much. */
const MAX_BYTES = 128 * 1024 * 1024;
/** An unfinished upload counts as this much more, so that stalled ones cannot take every socket. */
const BYTES_PER_UPLOAD = 16 * 1024;
const CONNECTIONS_PER_PLACE = 10;

function hasBody({ headers }: FastifyRequest): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}

class Shedder {
  readonly turns = new RequestTurns();

  constructor(
    readonly load: Load,
    private readonly count: Count,
  ) {}

  refusal(): Error {
    this.count({});
    return overloaded();
  }

  /** Counts the body as it arrives, and holds back its end until the request has its turn. */
  meter(request: FastifyRequest, body: Readable): Transform {
    let bytes = 0;
    const meter = new Transform({
      transform: (chunk: Buffer, _, next): void => {
        const { share } = request;
        bytes += chunk.length;
        if (!share || this.load.addUpload(share, chunk.length)) return next(null, chunk);
        share.isRefused = true;
        next(this.refusal());
      },
      flush: (done): void => this.inTurn(request, this.turns.toStart(request, bytes), done),
    });
    body.on('error', (error) => meter.destroy(error));
    // What is left of a refused body is dropped, so that the client gets to read the refusal.
    meter.on('error', () => body.resume());
    return body.pipe(meter);
  }

  inTurn(request: FastifyRequest, turn: Turn, go: (refusal?: Error) => void): void {
    if (!turn) return go();
    void turn.then((release) => {
      if (release === SHED) return go(this.refusal());
      const { share, endTurn: endEarlier } = request;
      if (!share) {
        release();
        return go(overloaded());
      }
      request.endTurn = () => {
        release();
        endEarlier?.();
      };
      go();
    });
  }
}

export function shedOverload(fastify: FastifyInstance, { settings, metrics }: Platform): void {
  const places = settings.values.BARTIZAN_MAX_REQUESTS;
  const load = new Load(places, MAX_BYTES);
  const shedder = new Shedder(load, metrics.counter(SHED_METRIC));
  metrics.gauge({ name: 'http_requests_running', help: 'Requests being worked on.' }, () => [
    { value: load.working },
  ]);
  fastify.server.maxConnections = Math.max(10_000, places * CONNECTIONS_PER_PLACE);
  const turnstile = new Turnstile(fastify.server.maxConnections);
  fastify.decorateRequest('share', null);
  fastify.decorateRequest('endTurn', null);

  fastify.addHook('onRequest', (request, reply, done) => {
    if (request.routeOptions.url?.startsWith('/health/')) return done();
    const { callerKey } = request;
    const share = (request.share = { callerKey, isWorking: false, isRefused: false, bytes: 0 });
    reply.raw.once('close', () => {
      request.share = null;
      load.release(share);
    });
    turnstile.enter(callerKey, (isInTime) =>
      done(isInTime && request.share && load.admit(share) ? undefined : shedder.refusal()),
    );
  });

  fastify.addHook('preParsing', (request, _, body, done) => {
    const { share } = request;
    if (!share) return done(null, body);
    // The gate may have found out whose credential this is.
    if (share.callerKey !== request.callerKey) load.release(share);
    share.callerKey = request.callerKey;
    const upload = shedder.turns.toUpload(request);
    if (!hasBody(request)) {
      return shedder.inTurn(request, shedder.turns.toStart(request, 0), (error) =>
        done(error ?? null, body),
      );
    }
    load.pauseWork(share);
    load.addBytes(share, BYTES_PER_UPLOAD);
    shedder.inTurn(request, upload, (error) =>
      error ? done(error) : done(null, shedder.meter(request, body)),
    );
  });

  fastify.addHook('preValidation', ({ method, socket, share }, _, done) => {
    // After a flood, many a read is still here whose client has long given up.
    if (method === 'GET' && socket.destroyed) return done(overloaded());
    done(share && !load.startWork(share) ? shedder.refusal() : undefined);
  });

  fastify.addHook('onSend', (request, reply, payload, done) => {
    const { share, endTurn } = request;
    request.endTurn = null;
    endTurn?.();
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
