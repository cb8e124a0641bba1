import { Module } from '@nestjs/common';
import { accountDataController } from '#platform';
import { PipelineModule } from './pipeline/pipeline.module.js';
import { forgetAccounts } from './pipeline/store/forget-accounts.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [PipelineModule, WebhooksModule],
  controllers: [accountDataController('orchestrator', { purgeMore: forgetAccounts })],
})
export class OrchestratorModule {}
