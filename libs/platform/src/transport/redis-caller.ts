import type { Redis } from 'ioredis';
import { type Message, MINUTE_MS, PING, type ServiceName, unavailable } from '#contracts';
import { TIMED_OUT, withDeadline } from '../common/deadline.js';
import { BACKGROUND } from '../logging/request-context.js';
import { corked } from '../redis/connection.js';
import type { Channels } from './channels.js';
import { Peer } from './peer.js';
import { Replicas } from './replicas.js';
import type { Reply } from './replies.js';
import { type Call, failure, type Outcome, success } from './transport.js';

/** The id is `number@channel`, and comes back with the answer. */
export type Envelope = Call & { id: string; replyTo: string };

const CHECK_MS = 500;

/** Long calls are background work and costly to repeat, so they tolerate a longer silence. */
const BULK_SILENCE_FACTOR = 10;

const NOT_DELIVERED = Symbol('not delivered');

type Attempt = Outcome | typeof TIMED_OUT | typeof NOT_DELIVERED;

/** The calling side of the Redis transport: it picks a replica, and notices if that one stops. */
export class RedisCaller {
  private readonly replicas = new Map<ServiceName, Replicas>();
  private readonly peers = new Map<string, Peer>();
  private readonly timer = setInterval(() => this.checkPeers(), CHECK_MS).unref();
  private nextId = 0;

  constructor(
    private readonly redis: Redis,
    private readonly channels: Channels,
    private readonly replyTo: string,
    private readonly stallMs: number,
  ) {}

  async call(message: Message<unknown, unknown>, call: Call): Promise<Outcome> {
    let outcome = await this.callAny(message, call);
    // In a rolling restart, a second-old list can name only replicas that have since left.
    if (outcome === NOT_DELIVERED) outcome = await this.callAny(message, call);
    if (outcome !== NOT_DELIVERED && outcome !== TIMED_OUT) return outcome;
    return failure(unavailable(`The ${message.service} service`));
  }

  receive({ id, outcome }: Reply): void {
    this.peers.get(id.slice(id.indexOf('@') + 1))?.receive(id, outcome);
  }

  giveUpAll(): void {
    for (const peer of this.peers.values()) peer.giveUp();
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async callAny(message: Message<unknown, unknown>, call: Call): Promise<Attempt> {
    const replicas = this.replicasOf(message.service);
    const doubt = (channel: string): number => Number(this.peers.get(channel)?.isSuspect ?? false);
    const channels = (await replicas.roundRobin()).sort((a, b) => doubt(a) - doubt(b));
    if (channels.length === 0) return TIMED_OUT;
    // A read that another replica could answer gives each of two attempts half of its time.
    let attempts = message.read && channels.length > 1 ? 2 : 1;
    const limits = {
      timeoutMs: message.timeoutMs / attempts,
      maxSilenceMs: this.stallMs * (message.timeoutMs > MINUTE_MS ? BULK_SILENCE_FACTOR : 1),
    };

    let result: Attempt = NOT_DELIVERED;
    for (const channel of channels) {
      const outcome = await this.callOne(channel, call, limits);
      if (outcome === NOT_DELIVERED) {
        replicas.forget();
      } else {
        result = outcome;
        if (outcome !== TIMED_OUT || --attempts === 0) break;
      }
    }
    return result;
  }

  private async callOne(
    channel: string,
    call: Call,
    { timeoutMs, maxSilenceMs }: { timeoutMs: number; maxSilenceMs: number },
  ): Promise<Attempt> {
    const peer = this.peers.get(channel) ?? new Peer();
    const id = `${this.nextId++}@${channel}`;
    const payload = JSON.stringify({ id, replyTo: this.replyTo, ...call, timeoutMs });
    const { callerKey = BACKGROUND } = call;
    const sending = { callerKey, bytes: Buffer.byteLength(payload), maxSilenceMs };
    if (!peer.canTake(sending)) return NOT_DELIVERED;

    this.peers.set(channel, peer);
    const answer = peer.expect(id, sending);
    try {
      if ((await corked(this.redis).publish(channel, payload)) === 0) return NOT_DELIVERED;
      const outcome = await withDeadline(answer, timeoutMs);
      if (outcome === TIMED_OUT) peer.suspect();
      return outcome;
    } catch {
      // Redis may have passed the call on before it failed, so this counts as an attempt.
      return TIMED_OUT;
    } finally {
      peer.forget(id);
    }
  }

  /** A frozen process stays subscribed and a killed one tells nobody, so each is asked. */
  private checkPeers(): void {
    for (const [channel, peer] of this.peers) {
      if (peer.isIdle) {
        this.peers.delete(channel);
      } else {
        peer.timePassed(CHECK_MS);
        // If Redis itself fails, the silence grows until the calls time out.
        this.ping(channel, peer).catch(() => undefined);
      }
    }
  }

  private async ping(channel: string, peer: Peer): Promise<void> {
    const ping: Envelope = { id: `ping@${channel}`, replyTo: this.replyTo, name: PING, data: null };
    if ((await this.redis.publish(channel, JSON.stringify(ping))) > 0) return;

    // One that drains takes no calls, but keeps its own reply channel until it has answered all.
    const [, listeners] = await this.redis.pubsub('NUMSUB', this.channels.repliesBehind(channel));
    if (Number(listeners) > 0) return peer.receive(ping.id, success(null));
    // Its last answers come on the other connection, and may be just behind.
    setTimeout(() => {
      peer.giveUp();
      if (this.peers.get(channel) === peer) this.peers.delete(channel);
    }, CHECK_MS).unref();
  }

  private replicasOf(service: ServiceName): Replicas {
    const replicas =
      this.replicas.get(service) ?? new Replicas(this.redis, this.channels.calls(service, '*'));
    this.replicas.set(service, replicas);
    return replicas;
  }
}
