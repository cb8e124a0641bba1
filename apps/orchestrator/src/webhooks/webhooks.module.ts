import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries.controller.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { Retention } from './delivery/retention.js';
import { Rounds } from './delivery/rounds.js';
import { Sender } from './delivery/sender.js';
import { FanOut } from './fan-out.js';
import { WebhookSettings } from './settings.js';
import { WebhookVault } from './vault.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({
  controllers: [WebhooksController, DeliveriesController],
  providers: [Dispatcher, FanOut, Retention, Rounds, Sender, WebhookSettings, WebhookVault],
})
export class WebhooksModule {}
