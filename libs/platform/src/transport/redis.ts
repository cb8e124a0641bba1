import { Redis } from 'ioredis';
import type { Log } from '../logging/log.js';
import type { Env } from '../settings/parse.js';
import { messageOf, StartError } from '../start-error.js';
import { routeTo } from './redis-options.js';

const PING_MS = 2000;

function pauseBefore(attempt: number): number {
  return Math.min(attempt * 100, 1000);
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
    // A server that vanishes closes nothing. A ping that stays unanswered ends the connection.
    socketTimeout: 5000,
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
  const pings = setInterval(() => void redis.ping().catch(() => undefined), PING_MS).unref();
  redis.on('end', () => clearInterval(pings));
  return redis;
}
