import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { GroupsModule } from '../groups/groups.module.js';
import { AllowListController } from './allow-list.controller.js';
import { IndicatorReads } from './indicator-reads.js';
import { IndicatorsController } from './indicators.controller.js';

@Module({
  imports: [GroupsModule, StoreModule],
  controllers: [AllowListController, IndicatorsController],
  providers: [IndicatorReads],
  exports: [IndicatorReads],
})
export class IndicatorsModule {}
