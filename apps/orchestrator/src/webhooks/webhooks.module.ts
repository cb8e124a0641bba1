import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries.controller.js';
import { DeliveryWorker } from './delivery/delivery-worker.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { Retention } from './delivery/retention.js';
import { Sender } from './delivery/sender.js';
import { WebhookSettings } from './delivery/settings.js';
import { FanOut } from './fan-out.js';
import { WebhookVault } from './store/vault.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({
  controllers: [WebhooksController, DeliveriesController],
  providers: [Dispatcher, FanOut, Retention, DeliveryWorker, Sender, WebhookSettings, WebhookVault],
})
export class WebhooksModule {}
