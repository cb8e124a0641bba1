import { Module } from '@nestjs/common';
import { ReportsController } from './reports/reports.controller.js';
import { Pipeline } from './runs/pipeline.js';
import { RunsController } from './runs/runs.controller.js';
import { Starter } from './runs/starter.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [WebhooksModule],
  controllers: [ReportsController, RunsController],
  providers: [Pipeline, Starter],
})
export class OrchestratorModule {}
