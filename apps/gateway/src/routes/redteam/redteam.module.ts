import { Module } from '@nestjs/common';
import { EngagementReportsController } from './engagement-reports.controller.js';
import { EngagementsController } from './engagements.controller.js';
import { TargetsController } from './targets.controller.js';

@Module({ controllers: [EngagementsController, EngagementReportsController, TargetsController] })
export class RedTeamRoutes {}
