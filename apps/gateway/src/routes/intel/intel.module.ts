import { Module } from '@nestjs/common';
import { AiFeedController } from './ai-feed.controller.js';
import { ImportController } from './import.controller.js';
import { IndicatorReportController } from './indicator-report.controller.js';
import { IndicatorsController } from './indicators.controller.js';
import { PlaybooksController } from './playbooks.controller.js';
import { PrivateIndicatorsController } from './private-indicators.controller.js';
import { RulesController } from './rules.controller.js';
import { SourcesController } from './sources.controller.js';
import { TagsController } from './tags.controller.js';
import { TaxiiController } from './taxii.controller.js';
import { ThreatsController } from './threats.controller.js';
import { TopThreatsCache } from './top-threats-cache.js';
import { TrendsController } from './trends.controller.js';
import { TriageController } from './triage.controller.js';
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

@Module({ controllers: [PrivateIndicatorsController, TagsController, IndicatorReportController] })
export class OwnIndicatorRoutes {}

@Module({ controllers: [PlaybooksController] })
export class PlaybookRoutes {}

@Module({ controllers: [RulesController] })
export class RuleRoutes {}

@Module({ controllers: [TriageController] })
export class ThreatTriageRoutes {}
