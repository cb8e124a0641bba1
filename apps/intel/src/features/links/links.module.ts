import { Module } from '@nestjs/common';
import { GroupsModule } from '../groups/groups.module.js';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { LinksController } from './links.controller.js';
import { Links } from './links.service.js';

@Module({
  imports: [GroupsModule, IndicatorsModule],
  controllers: [LinksController],
  providers: [Links],
  exports: [Links],
})
export class LinksModule {}
