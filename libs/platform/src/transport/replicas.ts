import type { Redis } from 'ioredis';

const LIST_LIFETIME_MS = 1000;

/** Finds the replicas of one service by the channels that they subscribe to. */
export class Replicas {
  private channels: Promise<string[]> = Promise.resolve([]);
  private listedAt = -Infinity;
  private turn = 0;

  constructor(
    private readonly redis: Redis,
    private readonly pattern: string,
  ) {}

  /** Every replica, starting with a different one each time. */
  async roundRobin(): Promise<string[]> {
    const channels = await this.list();
    if (channels.length === 0) this.forget();
    const start = this.turn++ % Math.max(channels.length, 1);
    return [...channels.slice(start), ...channels.slice(0, start)];
  }

  forget(): void {
    this.listedAt = -Infinity;
  }

  private list(): Promise<string[]> {
    if (performance.now() - this.listedAt > LIST_LIFETIME_MS) {
      this.listedAt = performance.now();
      this.channels = this.redis.pubsub('CHANNELS', this.pattern).then(
        (channels) => (channels as string[]).sort(),
        () => [],
      );
    }
    return this.channels;
  }
}
