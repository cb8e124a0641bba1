import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { z } from 'zod';
import { type Env, listSetting, parseSettings } from '../settings/parse.js';

const SENTINEL_PORT = 26379;

function addressOf(hostAndPort: string): { host: string; port: number } {
  const { hostname, port } = new URL(`redis://${hostAndPort}`);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || SENTINEL_PORT) };
}

function isAddress(text: string): boolean {
  return !/[/@?#\s]/.test(text) && URL.canParse(`redis://${text}`);
}

const SETTINGS = {
  BARTIZAN_REDIS_SENTINELS: listSetting(isAddress, 'hosts, each with an optional port'),
  BARTIZAN_REDIS_SENTINEL_USERNAME: z.string().optional(),
  BARTIZAN_REDIS_SENTINEL_PASSWORD: z.string().optional(),
};

/** How to reach the server of `url`. With Sentinel, the URL's host is the name of the master. */
export function routeTo(url: string, env: Env): RedisOptions {
  const values = parseSettings(SETTINGS, env);
  const { protocol, hostname } = new URL(url);
  const isSecure = protocol === 'rediss:';

  if (values.BARTIZAN_REDIS_SENTINELS.length === 0) {
    // Node sends no server name unless it is told to, and hosted Redis is often routed by it.
    const isName = !isIP(addressOf(hostname).host);
    return isSecure && isName ? { tls: { servername: hostname } } : {};
  }
  return {
    name: hostname,
    sentinels: values.BARTIZAN_REDIS_SENTINELS.map(addressOf),
    sentinelUsername: values.BARTIZAN_REDIS_SENTINEL_USERNAME,
    sentinelPassword: values.BARTIZAN_REDIS_SENTINEL_PASSWORD,
    sentinelCommandTimeout: 1000,
    sentinelReconnectStrategy: () => 2000,
    // Hears of a failover from the sentinels, as the old master may never close its connections.
    failoverDetector: true,
    ...(isSecure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
  };
}
