import { Module } from '@nestjs/common';
import { AiFeedController } from './ai-feed.controller.js';
import { ImportController } from './import.controller.js';
import { IndicatorsController } from './indicators.controller.js';
import { SourcesController } from './sources.controller.js';
import { TaxiiController } from './taxii.controller.js';
import { ThreatsController } from './threats.controller.js';
import { TopThreatsCache } from './top-threats-cache.js';
import { TrendsController } from './trends.controller.js';
import { WatchlistsController } from './watchlists.controller.js';

@Module({
  controllers: [
    ThreatsController,
    TrendsController,
    IndicatorsController,
    WatchlistsController,
    AiFeedController,
    TaxiiController,
    SourcesController,
    ImportController,
  ],
  providers: [TopThreatsCache],
})
export class IntelRoutes {}
