import type { ServiceDefinition } from '#platform';
import { CreateOrchestrator1798000005000 } from './migrations/1798000005000-create-orchestrator.js';
import { CreateWebhooks1798000011000 } from './migrations/1798000011000-create-webhooks.js';
import { AddWebhookMakers1798000020100 } from './migrations/1798000020100-add-webhook-makers.js';
import { OrchestratorModule } from './orchestrator.module.js';
import { Result, Run } from './pipeline/store/run.entity.js';
import { Delivery, DeliveryAttempt } from './webhooks/store/delivery.entity.js';
import { WEBHOOK_SECRETS, WEBHOOK_URLS } from './webhooks/store/vault.js';
import { StoredWebhook } from './webhooks/store/webhook.entity.js';

export const service: ServiceDefinition = {
  name: 'orchestrator',
  module: OrchestratorModule,
  storage: {
    entities: [Run, Result, StoredWebhook, Delivery, DeliveryAttempt],
    migrations: [
      CreateOrchestrator1798000005000,
      CreateWebhooks1798000011000,
      AddWebhookMakers1798000020100,
    ],
    sealed: [WEBHOOK_URLS, WEBHOOK_SECRETS],
  },
};
