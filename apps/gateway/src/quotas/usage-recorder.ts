import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { MINUTE_MS, recordUsage, type RequestRecord, type UsageBatch } from '#contracts';
import { Bus, Log } from '#platform';
import { addressBucket } from './address.js';
import type { QuotaStatus } from './quota-status.js';

const FLUSH_MS = 1000;

/** Bounds memory while the auth service is down. Further kinds of request go unrecorded. */
const MAX_RECORDS = 20_000;

/** Counts requests and sends the counts to the auth service every second. */
@Injectable()
export class UsageRecorder implements OnApplicationShutdown {
  private readonly records = new Map<string, RequestRecord>();
  private readonly windows = new Map<string, UsageBatch['windows'][number]>();
  private unsent: UsageBatch | null = null;
  private flushing = Promise.resolve();
  private timer: NodeJS.Timeout | null = null;

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {
    this.flushLater();
  }

  record(request: FastifyRequest, status: number): void {
    const { config, url } = request.routeOptions;
    // Of the open routes, only signing in and registering can show abuse.
    if (!config.access || (config.access.kind === 'open' && !url?.startsWith('/api/'))) return;
    const account = request.caller?.kind === 'account' ? request.caller : null;
    const minute = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
    const route = `${request.method} ${url}`;
    const address = addressBucket(request.ip);
    const charged = request.charged !== null;
    const key = [
      minute,
      account?.accountId,
      account?.keyId,
      route,
      status,
      address,
      charged,
    ].join();

    const known = this.records.get(key);
    if (known) {
      known.count++;
    } else if (this.records.size < MAX_RECORDS) {
      this.records.set(key, {
        minute: new Date(minute).toISOString(),
        accountId: account?.accountId ?? null,
        keyId: account?.keyId ?? null,
        group: config.access.kind === 'metered' ? config.access.group : null,
        route,
        status,
        address,
        charged,
        count: 1,
      });
    }
  }

  recordQuotas(accountId: string, quotas: QuotaStatus[], now: number): void {
    for (const { name, used, resetsInMs } of quotas) {
      this.windows.set(accountId + name, { accountId, name, used, resetsAt: now + resetsInMs });
    }
  }

  /** Resolves once all that was counted so far is stored, or could not be. */
  flush(): Promise<void> {
    this.flushing = this.flushing
      .then(() => this.sendAll())
      .catch((error: unknown) => this.log.warn('Usage is not stored yet', { err: error }));
    return this.flushing;
  }

  async onApplicationShutdown(): Promise<void> {
    if (this.timer) clearTimeout(this.timer);
    this.timer = null;
    await this.flush();
  }

  private flushLater(): void {
    const tick = (): void => void this.flush().then(() => this.timer && this.flushLater());
    this.timer = setTimeout(tick, FLUSH_MS).unref();
  }

  private async sendAll(): Promise<void> {
    // A batch that failed keeps its id, because it may have been stored all the same.
    if (this.unsent) await this.send(this.unsent);
    if (this.records.size + this.windows.size === 0) return;
    const batch = {
      id: randomUUID(),
      records: [...this.records.values()],
      windows: [...this.windows.values()],
    };
    this.records.clear();
    this.windows.clear();
    await this.send(batch);
  }

  private async send(batch: UsageBatch): Promise<void> {
    this.unsent = batch;
    await this.bus.send(recordUsage, batch);
    this.unsent = null;
  }
}
