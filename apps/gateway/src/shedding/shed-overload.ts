// Load shedding: past a caller's share of the capacity, the gateway answers 503 and builds no
// queue. A request holds a slot only while it is being worked on, and its bytes count as they
// arrive.
import { type Readable, Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { overloaded } from '#contracts';
import { type Count, type Platform, type Release, SHED, SHED_METRIC } from '#platform';
import { AdmissionQueue } from './admission-queue.js';
import { GatewayCapacity, type Reservation } from './capacity.js';
import { RouteQueues, type Slot } from './route-queues.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Null for a health probe, which is never shed, and once the request is over. */
    reservation: Reservation | null;
    /**
     * Called once the reply is ready. A client that hangs up keeps its slot, since the work goes
     * on.
     */
    releaseSlot: Release | null;
  }
}

/** Bodies and replies held at one time. Parsing and passing on take a few times as much. */
const MAX_BYTES = 128 * 1024 * 1024;
/** An unfinished upload counts as this much more, so that stalled ones cannot take every socket. */
const BYTES_PER_UPLOAD = 16 * 1024;
const CONNECTIONS_PER_REQUEST = 10;

function hasBody({ headers }: FastifyRequest): boolean {
  return headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
}

class Shedder {
  readonly queues = new RouteQueues();

  constructor(
    readonly capacity: GatewayCapacity,
    private readonly count: Count,
  ) {}

  refusal(): Error {
    this.count({});
    return overloaded();
  }

  /**
   * Counts the body's bytes as they arrive, and delays its end until the request leaves its queue.
   */
  meter(request: FastifyRequest, body: Readable): Transform {
    let bytes = 0;
    const meter = new Transform({
      transform: (chunk: Buffer, _, next): void => {
        const { reservation } = request;
        bytes += chunk.length;
        if (!reservation || this.capacity.addUpload(reservation, chunk.length))
          return next(null, chunk);
        reservation.isRefused = true;
        next(this.refusal());
      },
      flush: (done): void => this.whenAdmitted(request, this.queues.toStart(request, bytes), done),
    });
    body.on('error', (error) => meter.destroy(error));
    // What is left of a refused body is dropped, so that the client gets to read the refusal.
    meter.on('error', () => body.resume());
    return body.pipe(meter);
  }

  whenAdmitted(request: FastifyRequest, slot: Slot, go: (refusal?: Error) => void): void {
    if (!slot) return go();
    void slot.then((release) => {
      if (release === SHED) return go(this.refusal());
      const { reservation, releaseSlot: endEarlier } = request;
      if (!reservation) {
        release();
        return go(overloaded());
      }
      request.releaseSlot = () => {
        release();
        endEarlier?.();
      };
      go();
    });
  }
}

export function shedOverload(fastify: FastifyInstance, { settings, metrics }: Platform): void {
  const maxRequests = settings.values.BARTIZAN_MAX_REQUESTS;
  const capacity = new GatewayCapacity(maxRequests, MAX_BYTES);
  const shedder = new Shedder(capacity, metrics.counter(SHED_METRIC));
  metrics.gauge({ name: 'http_requests_running', help: 'Requests being worked on.' }, () => [
    { value: capacity.working },
  ]);
  fastify.server.maxConnections = Math.max(10_000, maxRequests * CONNECTIONS_PER_REQUEST);
  const admission = new AdmissionQueue(fastify.server.maxConnections);
  fastify.decorateRequest('reservation', null);
  fastify.decorateRequest('releaseSlot', null);

  fastify.addHook('onRequest', (request, reply, done) => {
    if (request.routeOptions.url?.startsWith('/health/')) return done();
    const { callerKey } = request;
    const reservation = (request.reservation = {
      callerKey,
      isWorking: false,
      isRefused: false,
      bytes: 0,
    });
    reply.raw.once('close', () => {
      request.reservation = null;
      capacity.release(reservation);
    });
    admission.enter(callerKey, (isInTime) =>
      done(
        isInTime && request.reservation && capacity.admit(reservation)
          ? undefined
          : shedder.refusal(),
      ),
    );
  });

  fastify.addHook('preParsing', (request, _, body, done) => {
    const { reservation } = request;
    if (!reservation) return done(null, body);
    // The gate may have found out whose credential this is.
    if (reservation.callerKey !== request.callerKey) capacity.release(reservation);
    reservation.callerKey = request.callerKey;
    const upload = shedder.queues.toUpload(request);
    if (!hasBody(request)) {
      return shedder.whenAdmitted(request, shedder.queues.toStart(request, 0), (error) =>
        done(error ?? null, body),
      );
    }
    capacity.pauseWork(reservation);
    capacity.addBytes(reservation, BYTES_PER_UPLOAD);
    shedder.whenAdmitted(request, upload, (error) =>
      error ? done(error) : done(null, shedder.meter(request, body)),
    );
  });

  fastify.addHook('preValidation', ({ method, socket, reservation }, _, done) => {
    // After a flood, many queued reads have lost their client. Skip them.
    if (method === 'GET' && socket.destroyed) return done(overloaded());
    done(reservation && !capacity.startWork(reservation) ? shedder.refusal() : undefined);
  });

  fastify.addHook('onSend', (request, reply, payload, done) => {
    const { reservation, releaseSlot } = request;
    request.releaseSlot = null;
    releaseSlot?.();
    // Fastify would hang up, and a client that is still sending would see a reset and no 503.
    if (reservation?.isRefused) void reply.removeHeader('connection');
    const isWhole = typeof payload === 'string' || Buffer.isBuffer(payload);
    // A stream is still being worked on.
    if (reservation && isWhole) {
      capacity.pauseWork(reservation);
      capacity.addBytes(reservation, payload.length);
    }
    done(null, payload);
  });
}
