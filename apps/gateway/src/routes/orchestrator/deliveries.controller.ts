import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  DeliveryListReply,
  DeliveryQuery,
  DeliveryReply,
  getDelivery,
  listDeliveries,
  listWebhookAttempts,
  replayDelivery,
  ReplayedReply,
  ReplayInput,
  replayMissed,
  testWebhook,
  WebhookAttemptListReply,
  WebhookAttemptQuery,
  WebhookAttemptReply,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { storedWebhook } from './snapshots.js';
import { access } from './webhooks-access.js';

@Controller()
export class DeliveriesController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/v1/intel/webhooks/:id/test', {
    summary: 'Send a test event now, and show how it went',
    access,
    audit: audited('webhook.tested', { before: storedWebhook }),
    reply: WebhookAttemptReply,
  })
  test(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
  ): Promise<WebhookAttemptReply> {
    return this.bus.send(testWebhook, { caller, id });
  }

  @Route('GET /api/v1/intel/webhooks/:id/deliveries', {
    summary: 'The deliveries of a webhook, newest first',
    access,
    reply: DeliveryListReply,
  })
  list(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Query() query: DeliveryQuery,
  ): Promise<DeliveryListReply> {
    return this.bus.send(listDeliveries, { caller, id, query });
  }

  @Route('GET /api/v1/intel/webhooks/:id/deliveries/:delivery_id', {
    summary: 'One delivery, with its event',
    access,
    reply: DeliveryReply,
  })
  get(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Param('delivery_id') deliveryId: string,
  ): Promise<DeliveryReply> {
    return this.bus.send(getDelivery, { caller, id, deliveryId });
  }

  @Route('GET /api/v1/intel/webhooks/:id/attempts', {
    summary: 'The attempts of a webhook, newest first',
    access,
    reply: WebhookAttemptListReply,
  })
  attempts(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Query() query: WebhookAttemptQuery,
  ): Promise<WebhookAttemptListReply> {
    return this.bus.send(listWebhookAttempts, { caller, id, query });
  }

  @Route('POST /api/v1/intel/webhooks/:id/deliveries/:delivery_id/replay', {
    summary: 'Send a delivery again, under the same id',
    access,
    audit: audited('webhook.replayed', { before: storedWebhook }),
    refuses: ['CONFLICT'],
    reply: DeliveryReply,
  })
  replay(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Param('delivery_id') deliveryId: string,
  ): Promise<DeliveryReply> {
    return this.bus.send(replayDelivery, { caller, id, deliveryId });
  }

  @Route('POST /api/v1/intel/webhooks/:id/replay', {
    summary: 'Send the failed and cancelled deliveries again',
    access,
    audit: audited('webhook.replayed', { before: storedWebhook }),
    refuses: ['CONFLICT'],
    reply: ReplayedReply,
  })
  replayMissed(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: ReplayInput,
  ): Promise<ReplayedReply> {
    return this.bus.send(replayMissed, { caller, id, input });
  }
}
