import { Module } from '@nestjs/common';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { AccountWriteLock } from './account-write-lock.js';
import { PrivateIndicatorsController } from './private.controller.js';
import { IndicatorReportController } from './report.controller.js';
import { TagsController } from './tags.controller.js';

@Module({
  imports: [IndicatorsModule],
  controllers: [IndicatorReportController, PrivateIndicatorsController, TagsController],
  providers: [AccountWriteLock],
})
export class OwnIndicatorsModule {}
