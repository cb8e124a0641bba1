import { Module } from '@nestjs/common';
import { DeliveriesController } from './deliveries.controller.js';
import { PipelineReportsController } from './pipeline-reports.controller.js';
import { RunsController } from './runs.controller.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({ controllers: [RunsController, PipelineReportsController] })
export class OrchestratorRoutes {}

@Module({ controllers: [WebhooksController, DeliveriesController] })
export class WebhookRoutes {}
