import { Module } from '@nestjs/common';
import { PipelineModule } from './pipeline/pipeline.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({ imports: [PipelineModule, WebhooksModule] })
export class OrchestratorModule {}
