import { Module } from '@nestjs/common';
import { GroupsModule } from '../groups/groups.module.js';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { ThreatsModule } from '../threats/threats.module.js';
import { CveSearch } from './cve-search.js';
import { EntitySearch } from './entity-search.js';
import { SearchController } from './search.controller.js';

@Module({
  imports: [GroupsModule, IndicatorsModule, ThreatsModule],
  controllers: [SearchController],
  providers: [CveSearch, EntitySearch],
})
export class SearchModule {}
