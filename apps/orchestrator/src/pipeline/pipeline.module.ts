import { Module } from '@nestjs/common';
import { ReportsController } from './reports/reports.controller.js';
import { Pipeline } from './runs/pipeline-runner.js';
import { Starter } from './runs/run-scheduler.js';
import { RunsController } from './runs/runs.controller.js';

@Module({ controllers: [ReportsController, RunsController], providers: [Pipeline, Starter] })
export class PipelineModule {}
