import { Module } from '@nestjs/common';
import { IndicatorReportController } from './indicator-report.controller.js';
import { PrivateIndicatorsController } from './private-indicators.controller.js';
import { TagsController } from './tags.controller.js';

@Module({ controllers: [PrivateIndicatorsController, TagsController, IndicatorReportController] })
export class OwnIndicatorRoutes {}
