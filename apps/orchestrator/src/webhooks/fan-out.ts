import { hash } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { ArrayOverlap, EntityManager } from 'typeorm';
import {
  type Alert,
  alertsRaised,
  chunksOf,
  indicatorsAdded,
  lookUpIndicators,
  type NewIndicators,
  type WebhookEvent,
} from '#contracts';
import { Bus, Jobs } from '#platform';
import { entitledAmong } from '../entitlements/entitlement.js';
import { inBatches } from './batches.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { filtered } from './filters.js';
import { addDeliveries, type Outgoing } from './store/delivery-table.js';
import { StoredWebhook } from './store/webhook.entity.js';

const ROWS_PER_STATEMENT = 500;
const VALUES_PER_LOOKUP = 1000;

/** Turns each alert into a delivery for every webhook that wants it. */
@Injectable()
export class FanOut implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly bus: Bus,
    private readonly dispatcher: Dispatcher,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.jobs.work(alertsRaised.deliveries.orchestrator, async ({ alerts }) => {
      await this.queue(await this.subscribers(alerts.map(({ event }) => event.type)), alerts);
    });
    await this.jobs.work(indicatorsAdded.deliveries.orchestrator, async (added) => {
      const webhooks = await this.subscribers(['indicators.added']);
      if (webhooks.length > 0) await this.queue(webhooks, [await this.indicatorAlert(added)]);
    });
  }

  private async subscribers(types: WebhookEvent['type'][]): Promise<StoredWebhook[]> {
    const webhooks = await this.db.findBy(StoredWebhook, {
      enabled: true,
      events: ArrayOverlap([...new Set(types)]),
    });
    const owners = webhooks.map(({ accountId }) => accountId);
    const entitled = await entitledAmong(this.bus, 'ENTERPRISE', owners);
    return webhooks.filter(({ accountId }) => entitled.has(accountId));
  }

  private async queue(webhooks: StoredWebhook[], alerts: Alert[]): Promise<void> {
    for (const webhook of webhooks) {
      const deliveries = alerts.flatMap((alert) => deliveriesOf(alert, webhook));
      for (const rows of chunksOf(deliveries, ROWS_PER_STATEMENT)) {
        await addDeliveries(this.db, webhook.id, rows);
        this.dispatcher.wake(webhook.id);
      }
    }
  }

  /** One that has been withheld since it was stored is no longer active, and so stays out. */
  private async indicatorAlert({ key, timestamp, source, values }: NewIndicators): Promise<Alert> {
    const found = [];
    for (const some of chunksOf(values, VALUES_PER_LOOKUP)) {
      const reply = await this.bus.send(lookUpIndicators, {
        caller: { kind: 'admin' },
        values: some,
      });
      found.push(...reply.data.items);
    }
    const indicators = found
      .filter(({ active, sources }) => active && sources.some(({ id }) => id === source.id))
      .map(({ id, type, value, confidence, tlp, expires_at, links }) => {
        return { id, type, value, confidence, tlp, expires_at, links };
      });
    const data = { source, count: indicators.length, indicators };
    return { key, accountId: null, event: { type: 'indicators.added', timestamp, data } };
  }
}

function deliveriesOf({ key, accountId, event }: Alert, webhook: StoredWebhook): Outgoing[] {
  const isWanted =
    (accountId === null || accountId === webhook.accountId) &&
    webhook.events.some((type) => type === event.type) &&
    Date.parse(event.timestamp) >= webhook.createdAt.getTime();
  const narrowed = isWanted && filtered(event, webhook.filters);
  if (!narrowed) return [];
  // The id is derived, so a job that runs twice makes the same deliveries.
  return inBatches(narrowed, webhook.format).map((part, index) => ({
    id: `msg_${hash('sha256', `${webhook.id} ${event.type} ${key} ${index}`).slice(0, 32)}`,
    event: part,
  }));
}
