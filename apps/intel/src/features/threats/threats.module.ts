import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { LinksModule } from '../links/links.module.js';
import { VendorsModule } from '../vendors/vendors.module.js';
import { WatchlistsModule } from '../watchlists/watchlists.module.js';
import { ThreatLists } from './threat-lists.js';
import { ThreatsController } from './threats.controller.js';
import { TrendsController } from './trends.controller.js';

@Module({
  imports: [IndicatorsModule, LinksModule, StoreModule, VendorsModule, WatchlistsModule],
  controllers: [ThreatsController, TrendsController],
  providers: [ThreatLists],
  exports: [ThreatLists],
})
export class ThreatsModule {}
