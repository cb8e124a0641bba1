import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { LinksModule } from '../links/links.module.js';
import { VendorsModule } from '../vendors/vendors.module.js';
import { WatchlistsModule } from '../watchlists/watchlists.module.js';
import { AccountThreatsController } from './account-threats.controller.js';
import { RenderedItems } from './rendered-items.js';
import { ThreatDetails } from './threat-details.js';
import { ThreatLists } from './threat-lists.js';
import { ThreatsController } from './threats.controller.js';
import { TrendsController } from './trends.controller.js';

@Module({
  imports: [IndicatorsModule, LinksModule, StoreModule, VendorsModule, WatchlistsModule],
  controllers: [AccountThreatsController, ThreatsController, TrendsController],
  providers: [RenderedItems, ThreatDetails, ThreatLists],
  exports: [ThreatDetails, ThreatLists],
})
export class ThreatsModule {}
