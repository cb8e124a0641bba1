import { Module } from '@nestjs/common';
import { PrivateIndicatorsController } from './private.controller.js';
import { IndicatorReportController } from './report.controller.js';
import { TagsController } from './tags.controller.js';

@Module({ controllers: [PrivateIndicatorsController, TagsController, IndicatorReportController] })
export class OwnIndicatorRoutes {}
