import { Module } from '@nestjs/common';
import { ReportsController } from './pipeline/reports/reports.controller.js';
import { Pipeline } from './pipeline/runs/pipeline-runner.js';
import { Starter } from './pipeline/runs/run-scheduler.js';
import { RunsController } from './pipeline/runs/runs.controller.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [WebhooksModule],
  controllers: [ReportsController, RunsController],
  providers: [Pipeline, Starter],
})
export class OrchestratorModule {}
