import { Module } from '@nestjs/common';
import { GroupsModule } from '../groups/groups.module.js';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { RansomwareController } from './ransomware.controller.js';

@Module({
  imports: [GroupsModule, IndicatorsModule],
  controllers: [RansomwareController],
})
export class RansomwareModule {}
