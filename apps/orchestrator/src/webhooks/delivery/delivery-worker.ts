import { Injectable } from '@nestjs/common';
import { EntityManager, LessThanOrEqual } from 'typeorm';
import { chunksOf, MINUTE_MS, type WebhookEvent } from '#contracts';
import { Bus, type Count, Metrics, newId } from '#platform';
import { isEntitled } from '../../entitlements/entitlement.js';
import { FORMATS } from '../formats/formats.js';
import {
  addDeliveries,
  type Attempted,
  cancelPending,
  type Due,
  dueDeliveries,
  recordAttempts,
} from '../store/delivery-table.js';
import { StoredWebhook } from '../store/webhook.entity.js';
import { pauseIfOrphaned } from './removed-members.js';
import { retryTime } from './schedule.js';
import { type Answer, Sender } from './sender.js';
import { WebhookSettings } from './settings.js';

/** Beyond the time-out, for the queries before and after the requests. */
const LEASE_MARGIN_MS = 5000;
/** Keeps a receiver that is down from having its whole backlog tried at full speed. */
const PAUSE_AFTER_FAILURE_MS = 1000;
const MAX_PAUSE_MS = 5 * MINUTE_MS;
const GONE = 410;

type Outcome = Attempted & Answer;

/**
 * Sends a few of one webhook's deliveries at once, under a lease on the webhook. So replicas never
 * double a receiver's load, and what a killed process was sending simply stays due.
 */
@Injectable()
export class DeliveryWorker {
  private readonly countAttempt: Count;

  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
    private readonly sender: Sender,
    private readonly settings: WebhookSettings,
    metrics: Metrics,
  ) {
    this.countAttempt = metrics.counter({
      name: 'webhook_attempts_total',
      help: 'Webhook requests, by the status in which they left their delivery.',
      labels: ['outcome'],
    });
  }

  /** Returns how long to wait before the next round, or null if there was nothing to do. */
  async sendBatch(id: string, stopping: AbortSignal): Promise<number | null> {
    const lease = new Date(Date.now() + this.settings.timeoutMs + LEASE_MARGIN_MS);
    const free = { id, busyUntil: LessThanOrEqual(new Date()) };
    if (!(await this.db.update(StoredWebhook, free, { busyUntil: lease })).affected) return null;
    let pauseMs: number | null = null;
    try {
      const webhook = await this.db.findOneBy(StoredWebhook, { id });
      pauseMs = webhook && (await this.sendDue(webhook, stopping));
      return pauseMs;
    } finally {
      const busyUntil = new Date(pauseMs ? Date.now() + pauseMs : 0);
      await this.db.update(StoredWebhook, { id, busyUntil: lease }, { busyUntil });
    }
  }

  /** A test jumps the queue, and is not retried. */
  async test(webhook: StoredWebhook): Promise<Attempted> {
    const event: WebhookEvent = {
      type: 'webhook.test',
      timestamp: new Date().toISOString(),
      data: { webhook: { id: webhook.id, name: webhook.name } },
    };
    const delivery = { id: newId('msg'), event, attempts: 0 };
    const [outcome] = (await this.attempt(webhook, [delivery])) as [Outcome];
    await addDeliveries(this.db, webhook.id, [delivery], null);
    await this.record(webhook, [outcome]);
    return outcome;
  }

  private async sendDue(webhook: StoredWebhook, stopping: AbortSignal): Promise<number | null> {
    const { atOnce, perRequest, pauseMs } = FORMATS[webhook.format];
    const due = await dueDeliveries(this.db, webhook.id, atOnce * perRequest);
    if (due.length === 0) return null;
    if (!(await this.maySend(webhook))) {
      await cancelPending(this.db, webhook.id);
      return null;
    }
    // A signal of its own, because Node keeps every signal derived from one that lives on.
    const round = new AbortController();
    const abort = (): void => round.abort();
    stopping.addEventListener('abort', abort);
    const outcomes = await Promise.all(
      chunksOf(due, perRequest).map((some) => this.attempt(webhook, some, round.signal)),
    ).finally(() => stopping.removeEventListener('abort', abort));

    // An attempt that we aborted does not count as the receiver's failure.
    const counted = outcomes
      .flat()
      .filter(({ statusCode }) => statusCode !== null || !stopping.aborted);
    if (counted.length === 0) return null;
    await this.record(webhook, counted);
    const asked = Math.min(Math.max(...counted.map((one) => one.pauseMs)), MAX_PAUSE_MS);
    const allFailed = counted.every(({ error }) => error !== null);
    return Math.max(pauseMs, asked, allFailed ? PAUSE_AFTER_FAILURE_MS : 0);
  }

  private async maySend(webhook: StoredWebhook): Promise<boolean> {
    if (!webhook.enabled) return false;
    const [hasTier, isPaused] = await Promise.all([
      isEntitled(this.bus, 'ENTERPRISE', webhook.accountId),
      pauseIfOrphaned(this.db, this.bus, webhook),
    ]);
    return hasTier && !isPaused;
  }

  private async attempt(
    webhook: StoredWebhook,
    due: Due[],
    signal?: AbortSignal,
  ): Promise<Outcome[]> {
    const [attemptedAt, start] = [new Date(), performance.now()];
    const answer = await this.sender.send(webhook, due, signal);
    const durationMs = Math.round(performance.now() - start);
    return due.map(({ id: deliveryId, event: { type }, attempts }) => {
      const isFinal =
        answer.error === null || answer.statusCode === GONE || type === 'webhook.test';
      const nextAttemptAt = isFinal ? null : retryTime(attempts + 1, answer.pauseMs);
      const ended = answer.error === null ? 'delivered' : 'failed';
      const status = nextAttemptAt ? 'pending' : ended;
      return { ...answer, deliveryId, type, attemptedAt, durationMs, status, nextAttemptAt };
    });
  }

  private record({ id, sealedUrl }: StoredWebhook, outcomes: Outcome[]): Promise<void> {
    for (const { status } of outcomes) this.countAttempt({ outcome: status });
    return this.db.transaction(async (db) => {
      const lastError = outcomes.findLast(({ error }) => error !== null)?.error ?? null;
      // The webhook's row is locked before its deliveries, in the order that an edit takes them.
      await db.update(StoredWebhook, { id }, { lastAttemptAt: new Date(), lastError });
      await recordAttempts(db, outcomes);
      if (!outcomes.some(({ statusCode }) => statusCode === GONE)) return;
      // Unless it has been given another URL meanwhile.
      const gone = { enabled: false, disabledReason: 'The receiver answered 410 Gone.' };
      const { affected } = await db.update(StoredWebhook, { id, sealedUrl }, gone);
      if (affected) await cancelPending(db, id);
    });
  }
}
