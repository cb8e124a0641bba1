import { Controller } from '@nestjs/common';
import { EntityManager, type FindOptionsWhere, In, MoreThan, MoreThanOrEqual, Not } from 'typeorm';
import {
  ApiError,
  asOfNow,
  type DeliveryListReply,
  type DeliveryRef,
  type DeliveryReply,
  getDelivery,
  listDeliveries,
  listWebhookAttempts,
  notFound,
  replayDelivery,
  type ReplayedReply,
  replayMissed,
  type RequestOf,
  testWebhook,
  type WebhookAttemptListReply,
  type WebhookAttemptReply,
  type WebhookRef,
} from '#contracts';
import { Handles, newestFirst } from '#platform';
import { DeliveryWorker } from './delivery/delivery-worker.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { attemptTotals } from './store/delivery-table.js';
import { Delivery, DeliveryAttempt } from './store/delivery.entity.js';
import { ownWebhook } from './store/webhook.entity.js';
import { attemptView, deliveryView } from './views.js';

@Controller()
export class DeliveriesController {
  constructor(
    private readonly db: EntityManager,
    private readonly worker: DeliveryWorker,
    private readonly dispatcher: Dispatcher,
  ) {}

  @Handles(testWebhook)
  async test(ref: WebhookRef): Promise<WebhookAttemptReply> {
    const webhook = await ownWebhook(this.db, ref);
    return asOfNow(attemptView(await this.worker.test(webhook)));
  }

  @Handles(listDeliveries)
  async list(request: RequestOf<typeof listDeliveries>): Promise<DeliveryListReply> {
    const { id: webhookId } = await ownWebhook(this.db, request);
    const { status } = request.query;
    const where = { webhookId, ...(status && { status }) };
    const page = await newestFirst(this.db, Delivery, 'position', where, request.query);
    const totals = await attemptTotals(this.db, page.rows);
    const items = page.rows.map((delivery) => deliveryView(delivery, totals));
    return asOfNow({ items, next_cursor: page.nextCursor });
  }

  @Handles(getDelivery)
  async get(ref: DeliveryRef): Promise<DeliveryReply> {
    const { id: webhookId } = await ownWebhook(this.db, ref);
    const delivery = await this.db.findOneBy(Delivery, { webhookId, id: ref.deliveryId });
    if (!delivery) throw notFound('delivery');
    const totals = await attemptTotals(this.db, [delivery]);
    return asOfNow({ ...deliveryView(delivery, totals), event: delivery.event });
  }

  @Handles(listWebhookAttempts)
  async attempts(request: RequestOf<typeof listWebhookAttempts>): Promise<WebhookAttemptListReply> {
    const { id: webhookId } = await ownWebhook(this.db, request);
    const { delivery_id: deliveryId } = request.query;
    const where = { webhookId, ...(deliveryId && { deliveryId }) };
    const page = await newestFirst(this.db, DeliveryAttempt, 'position', where, request.query);
    return asOfNow({ items: page.rows.map(attemptView), next_cursor: page.nextCursor });
  }

  @Handles(replayDelivery)
  async replay(ref: DeliveryRef): Promise<DeliveryReply> {
    await this.requeue(ref, [{ id: ref.deliveryId }]);
    return this.get(ref);
  }

  @Handles(replayMissed)
  async replayMissed(request: RequestOf<typeof replayMissed>): Promise<ReplayedReply> {
    const events: FindOptionsWhere<Delivery> = {
      type: Not('webhook.test'),
      createdAt: MoreThanOrEqual(new Date(request.input.since ?? 0)),
    };
    // One that was refused may wait a day for its next attempt.
    const replayed = await this.requeue(request, [
      { ...events, status: In(['failed', 'cancelled']) },
      { ...events, status: 'pending', attempts: MoreThan(0) },
    ]);
    return asOfNow({ replayed });
  }

  private async requeue(ref: WebhookRef, anyOf: FindOptionsWhere<Delivery>[]): Promise<number> {
    const { id: webhookId, enabled } = await ownWebhook(this.db, ref);
    if (!enabled) throw new ApiError('CONFLICT', 'This webhook is disabled. Enable it first.');
    const afresh = { status: 'pending' as const, attempts: 0, nextAttemptAt: new Date() };
    const { affected = 0 } = await this.db.update(
      Delivery,
      anyOf.map((which) => ({ ...which, webhookId })),
      afresh,
    );
    this.dispatcher.wake(webhookId);
    return affected;
  }
}
