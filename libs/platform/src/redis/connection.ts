import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { messageOf, StartError } from '../common/start-error.js';
import type { Log } from '../logging/log.js';
import type { Env } from '../settings/parse.js';
import { routeTo } from './options.js';

const PING_MS = 1000;

/** One miss can be a pause of our own, which is why ioredis's `socketTimeout` will not do. */
const MAX_MISSED_PINGS = 2;

function pauseBefore(attempt: number): number {
  return Math.min(attempt * 100, 1000);
}

/** A server that vanishes closes nothing, and an idle subscriber would never find out. */
async function reconnectWhenSilent(redis: Redis): Promise<void> {
  let missed = 0;
  while (redis.status !== 'end') {
    await sleep(PING_MS, undefined, { ref: false });
    const isFine = redis.status !== 'ready' || (await redis.ping().catch(() => null)) !== null;
    missed = isFine ? 0 : missed + 1;
    if (missed >= MAX_MISSED_PINGS) redis.stream.destroy(new Error('It answers no ping.'));
  }
}

/** A connection that reconnects for ever, and meanwhile fails commands at once. */
export async function connectRedis(url: string, env: Env, log: Log): Promise<Redis> {
  let hasStarted = false;
  const redis = new Redis(url, {
    ...routeTo(url, env),
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    commandTimeout: 2000,
    connectTimeout: 3000,
    retryStrategy: pauseBefore,
    sentinelRetryStrategy: (attempt) => (hasStarted ? pauseBefore(attempt) : null),
    // A master that has been made a replica.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  });

  let outage: unknown;
  redis.on('ready', () => {
    if (outage) log.info('Redis is back');
    outage = undefined;
  });
  redis.on('error', (error) => {
    if (!outage) log.warn('Redis is unreachable', { err: error });
    outage = error;
  });

  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new StartError(`Cannot reach Redis at REDIS_URL: ${messageOf(outage ?? error)}`);
  }
  hasStarted = true;
  void reconnectWhenSilent(redis);
  return redis;
}

/** Buffers the commands of this event-loop iteration, so that they leave in one system call. */
export function corked(redis: Redis): Redis {
  const { stream } = redis;
  if (!stream.writableCorked) {
    stream.cork();
    setImmediate(() => stream.uncork());
  }
  return redis;
}
