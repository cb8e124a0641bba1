import type { Redis, Result } from 'ioredis';
import { unavailable } from '#contracts';
import { corked } from '../redis/connection.js';
import { Limiter, type Verdict, type Window } from './limiter.js';

// ARGV holds three values for each key: limit (-1 for none), lifetime and starting count.
// The reply is whether the request is allowed, then the count and time left of each key.
const CHARGE = `
  local reply = {1}
  for i, key in ipairs(KEYS) do
    redis.call('SET', key, ARGV[3 * i], 'PX', ARGV[3 * i - 1], 'NX')
    local limit = tonumber(ARGV[3 * i - 2])
    if limit >= 0 and tonumber(redis.call('GET', key)) >= limit then reply[1] = 0 end
  end
  for i, key in ipairs(KEYS) do
    reply[2 * i] = redis.call('INCRBY', key, reply[1])
    reply[2 * i + 1] = redis.call('PTTL', key)
  end
  return reply`;

const REFUND = `
  for _, key in ipairs(KEYS) do
    if tonumber(redis.call('GET', key) or 0) > 0 then redis.call('DECR', key) end
  end`;

declare module 'ioredis' {
  interface RedisCommander<Context> {
    charge(keyCount: number, ...keysAndArgs: (string | number)[]): Result<number[], Context>;
    refund(keyCount: number, ...keys: string[]): Result<null, Context>;
  }
}

export class RedisLimiter extends Limiter {
  constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {
    super();
    redis.defineCommand('charge', { lua: CHARGE });
    redis.defineCommand('refund', { lua: REFUND });
  }

  async charge(windows: Window[]): Promise<Verdict> {
    const args = windows.flatMap(({ limit, lastsMs, startsAt = 0 }) => [
      limit ?? -1,
      Math.max(1, Math.ceil(lastsMs)),
      startsAt,
    ]);
    const [allowed, ...states] = await corked(this.redis)
      .charge(windows.length, ...this.keysOf(windows), ...args)
      .catch(() => Promise.reject(unavailable('The rate limiter')));
    return {
      allowed: allowed === 1,
      windows: windows.map((_, index) => ({
        used: states[2 * index] ?? 0,
        resetsInMs: states[2 * index + 1] ?? 0,
      })),
    };
  }

  async counts(keys: string[]): Promise<number[]> {
    const used = await this.redis
      .mget(this.keysOf(keys.map((key) => ({ key }))))
      .catch(() => Promise.reject(unavailable('The rate limiter')));
    return used.map(Number);
  }

  async refund(windows: Window[]): Promise<void> {
    // A lost refund leaves the limit a little stricter, which is no reason to fail the request.
    await this.redis.refund(windows.length, ...this.keysOf(windows)).catch(() => null);
  }

  private keysOf(windows: Pick<Window, 'key'>[]): string[] {
    return windows.map(({ key }) => `${this.prefix}:limit:${key}`);
  }
}
