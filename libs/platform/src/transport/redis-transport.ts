// Nest's stock Redis transport publishes each call to every replica and each reply to every
// caller, and hangs when nobody listens. Here each replica and each caller has its own channel.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { type Message, type ServiceName, unavailable } from '#contracts';
import { randomBase62 } from '../common/ids.js';
import type { Log } from '../logging/log.js';
import { corked } from '../redis/connection.js';
import type { Settings } from '../settings/settings.js';
import { Channels } from './channels.js';
import { type Envelope, RedisCaller } from './redis-caller.js';
import { type Reply, readReply, writeReply } from './replies.js';
import { type Call, type CallHandler, failure, type Outcome, type Transport } from './transport.js';

/** After a restart of Redis, calls can arrive just before the connection for replies is back. */
const RECONNECT_WAITS = 15;
const RECONNECT_WAIT_MS = 100;

export class RedisTransport implements Transport {
  private readonly self = randomBase62(12);
  private readonly receivers = new Map<string, (payload: Buffer) => void>();
  private readonly broadcasts = new EventEmitter();
  private readonly channels: Channels;
  private readonly caller: RedisCaller;

  constructor(
    private readonly commands: Redis,
    private readonly subscriber: Redis,
    { values }: Settings,
    private readonly log: Log,
  ) {
    this.channels = new Channels(values.BARTIZAN_REDIS_PREFIX);
    const replyTo = this.channels.replies(this.self);
    const stallMs = values.BARTIZAN_STALL_SECONDS * 1000;
    this.caller = new RedisCaller(commands, this.channels, replyTo, stallMs);
  }

  async start(): Promise<void> {
    this.subscriber.on('messageBuffer', (channel, payload) =>
      this.receive(String(channel), payload),
    );
    // Replies published while we are away are lost, so nobody should wait for them.
    this.subscriber.on('close', () => this.caller.giveUpAll());
    this.subscriber.on('end', () => this.caller.close());
    await this.listen(this.channels.broadcast, (name) => this.broadcasts.emit(String(name)));
    await this.listen(this.channels.replies(this.self), (payload) =>
      this.caller.receive(readReply(payload)),
    );
  }

  serve(service: ServiceName, handler: CallHandler): Promise<void> {
    return this.listen(this.channels.calls(service, this.self), (payload) => {
      const { id, replyTo, ...call } = JSON.parse(String(payload)) as Envelope;
      handler(call)
        .then((outcome) => this.reply(replyTo, { id, outcome }))
        .catch((error: unknown) => this.log.warn('Could not send a reply', { err: error }));
    });
  }

  async withdraw(service: ServiceName): Promise<void> {
    // While Redis is down there is no subscription to end.
    await this.subscriber.unsubscribe(this.channels.calls(service, this.self)).catch(() => 0);
  }

  async call(message: Message<unknown, unknown>, call: Call): Promise<Outcome> {
    if (this.subscriber.status === 'ready') return this.caller.call(message, call);
    return failure(unavailable(`The ${message.service} service`));
  }

  broadcast(name: string): void {
    this.broadcasts.emit(name);
    // A broadcast may be lost: the caches that it clears also expire.
    this.commands.publish(this.channels.broadcast, name).catch(() => 0);
  }

  onBroadcast(name: string, listener: () => void): void {
    this.broadcasts.on(name, listener);
  }

  private async reply(channel: string, answer: Reply): Promise<void> {
    for (let waits = 0; this.commands.status !== 'ready' && waits < RECONNECT_WAITS; waits++) {
      await sleep(RECONNECT_WAIT_MS);
    }
    await corked(this.commands).publish(channel, writeReply(answer));
  }

  private receive(channel: string, payload: Buffer): void {
    try {
      this.receivers.get(channel)?.(payload);
    } catch {
      this.log.warn('Dropped an unreadable message', { channel });
    }
  }

  private async listen(channel: string, receiver: (payload: Buffer) => void): Promise<void> {
    this.receivers.set(channel, receiver);
    await this.subscriber.subscribe(channel);
  }
}
