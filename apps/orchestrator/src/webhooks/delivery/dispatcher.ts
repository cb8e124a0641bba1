import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { Log, queryRows } from '#platform';
import { DeliveryWorker } from './delivery-worker.js';
import { Retention } from './retention.js';

const POLL_MS = 1000;

const WEBHOOKS_WITH_WORK = `
  SELECT id FROM orchestrator.webhooks webhook, LATERAL (
    SELECT FROM orchestrator.deliveries WHERE webhook_id = webhook.id AND next_attempt_at <= $1
    ORDER BY next_attempt_at LIMIT 1) due
  WHERE busy_until <= $1`;

/**
 * Runs a delivery loop for each webhook that has work. The job queue has a fixed number of workers,
 * which one slow receiver with a backlog would occupy.
 */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly lanes = new Map<string, Promise<void>>();
  private polling: Promise<void> = Promise.resolve();

  constructor(
    private readonly db: EntityManager,
    private readonly worker: DeliveryWorker,
    private readonly retention: Retention,
    private readonly log: Log,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    this.polling = this.poll();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.polling, ...this.lanes.values()]);
  }

  /** Only saves the wait for the next poll. */
  wake(webhookId: string): void {
    this.runOnce(webhookId, () => this.drain(webhookId));
  }

  private runOnce(name: string, work: () => Promise<void>): void {
    if (this.lanes.has(name) || this.stopping.signal.aborted) return;
    const lane = work()
      .catch((error: unknown) => this.log.warn('Webhook work failed', { lane: name, err: error }))
      .finally(() => this.lanes.delete(name));
    this.lanes.set(name, lane);
  }

  private async poll(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      this.runOnce('poll', async () => {
        const due = await queryRows<{ id: string }>(this.db, WEBHOOKS_WITH_WORK, [new Date()]);
        for (const { id } of due) this.wake(id);
      });
      this.runOnce('retention', () => this.retention.pruneIfDue(signal));
      await this.pause(POLL_MS);
    }
  }

  private async drain(webhookId: string): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const pauseMs = await this.worker.sendBatch(webhookId, signal);
      // After a long pause, the poll finds it again.
      if (pauseMs === null || pauseMs > POLL_MS) return;
      if (pauseMs > 0) await this.pause(pauseMs + 1);
    }
  }

  private pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.stopping.signal }).catch(() => undefined);
  }
}
