import { Module } from '@nestjs/common';
import { ReportsController } from './reports/reports.controller.js';
import { PipelineRunner } from './runs/pipeline-runner.js';
import { RunScheduler } from './runs/run-scheduler.js';
import { RunsController } from './runs/runs.controller.js';

@Module({
  controllers: [ReportsController, RunsController],
  providers: [PipelineRunner, RunScheduler],
})
export class PipelineModule {}
