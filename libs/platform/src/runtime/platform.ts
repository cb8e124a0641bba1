import type { Redis } from 'ioredis';
import { TIMED_OUT, withDeadline } from '../common/deadline.js';
import type { Database } from '../database/database.js';
import { Egress } from '../egress/egress.js';
import { Jobs } from '../jobs/jobs.js';
import type { Limiter } from '../limits/limiter.js';
import { MemoryLimiter } from '../limits/memory-limiter.js';
import { RedisLimiter } from '../limits/redis-limiter.js';
import type { Log } from '../logging/log.js';
import { type Instruments, NO_INSTRUMENTS, openInstruments } from '../observability/instruments.js';
import type { Metrics } from '../observability/metrics.js';
import type { Tracing } from '../observability/tracing.js';
import { connectRedis } from '../redis/connection.js';
import type { Settings } from '../settings/settings.js';
import { Bus } from '../transport/bus.js';
import { LocalTransport } from '../transport/local-transport.js';
import { RedisTransport } from '../transport/redis-transport.js';
import type { Transport } from '../transport/transport.js';
import { reportHealth } from './health-metrics.js';

export interface PlatformOptions {
  settings: Settings;
  log: Log;
  /** Already migrated. The gateway and stateless services have none. */
  database?: Database;
  /** A one-off command runs no jobs and starts no background work. */
  oneOff?: boolean;
  /** What traces call this process. */
  name?: string;
}

interface Links {
  transport: Transport;
  limiter: Limiter;
  connections: Redis[];
}

/** What the services of one process share. Nothing else knows whether Redis is in use. */
export class Platform {
  readonly settings: Settings;
  readonly log: Log;
  readonly database?: Database;
  readonly oneOff: boolean;
  readonly transport: Transport;
  readonly limiter: Limiter;
  readonly bus: Bus;
  readonly egress: Egress;
  readonly metrics: Metrics;
  readonly tracing: Tracing;

  private constructor(
    options: PlatformOptions,
    private readonly links: Links,
    instruments: Instruments,
    readonly jobs?: Jobs,
  ) {
    this.settings = options.settings;
    this.log = options.log;
    this.database = options.database;
    this.oneOff = options.oneOff ?? false;
    this.transport = links.transport;
    this.limiter = links.limiter;
    this.bus = new Bus(links.transport, instruments);
    this.metrics = instruments.metrics;
    this.tracing = instruments.tracing;
    this.egress = new Egress(options.settings);
  }

  static async open(options: PlatformOptions): Promise<Platform> {
    const { settings, log, database, oneOff, name = 'bartizan' } = options;
    const instruments = oneOff ? NO_INSTRUMENTS : await openInstruments(name, settings, log);
    // A one-off command works on the database alone, so it runs while Redis is down.
    const url = oneOff ? undefined : settings.values.REDIS_URL;
    const links = url ? await redisLinks(url, settings, log) : localLinks();
    const terms = { works: !oneOff, keptDays: settings.values.BARTIZAN_JOB_DAYS };
    const jobs = database && (await Jobs.start(database, terms, log, instruments));
    const platform = new Platform(options, links, instruments, jobs);
    reportHealth(platform.metrics, () => platform.dependencies(), database);
    return platform;
  }

  /** Whether each of this process's own dependencies answers. */
  async dependencies(): Promise<Record<string, boolean>> {
    const checks: Record<string, boolean> = {};
    const { connections } = this.links;
    if (connections.length > 0) {
      checks.redis = await answers(Promise.all(connections.map((redis) => redis.ping())));
    }
    // The embedded database is part of this process, and may be busy with an import.
    if (this.database && !this.database.embedded) {
      checks.database = await answers(this.database.dataSource.query('SELECT 1'));
    }
    if (this.database?.embedded) checks.disk = !this.database.isDiskFull();
    return checks;
  }

  async close(): Promise<void> {
    await this.egress.close();
    await this.jobs?.stop();
    for (const redis of this.links.connections) await redis.quit().catch(() => redis.disconnect());
    await this.metrics.close();
    await this.tracing.close();
  }
}

async function answers(check: Promise<unknown>): Promise<boolean> {
  return (await withDeadline(check, 2000).catch(() => TIMED_OUT)) !== TIMED_OUT;
}

function localLinks(): Links {
  return { transport: new LocalTransport(), limiter: new MemoryLimiter(), connections: [] };
}

async function redisLinks(url: string, settings: Settings, log: Log): Promise<Links> {
  const prefix = settings.values.BARTIZAN_REDIS_PREFIX;
  const commands = await connectRedis(url, settings.env, log);
  const subscriber = await connectRedis(url, settings.env, log);
  const transport = new RedisTransport(commands, subscriber, settings, log);
  await transport.start();
  return {
    transport,
    limiter: new RedisLimiter(commands, prefix),
    connections: [commands, subscriber],
  };
}
