import { Module } from '@nestjs/common';
import { PipelineReportsController } from './pipeline-reports.controller.js';
import { RunsController } from './runs.controller.js';

@Module({ controllers: [RunsController, PipelineReportsController] })
export class OrchestratorRoutes {}
