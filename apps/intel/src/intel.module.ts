import { Module } from '@nestjs/common';
import { accountDataController } from '#platform';
import { AdvisoriesModule } from './features/advisories/advisories.module.js';
import { AiFeedModule } from './features/ai-feed/ai-feed.module.js';
import { ExportsModule } from './features/exports/exports.module.js';
import { IndicatorsModule } from './features/indicators/indicators.module.js';
import { LinksModule } from './features/links/links.module.js';
import { OwnIndicatorsModule } from './features/own-indicators/own-indicators.module.js';
import { RansomwareModule } from './features/ransomware/ransomware.module.js';
import { SearchModule } from './features/search/search.module.js';
import { ThreatsModule } from './features/threats/threats.module.js';
import { TriageModule } from './features/triage/triage.module.js';
import { WatchlistsModule } from './features/watchlists/watchlists.module.js';
import { ImportModule } from './ingest/import/import.module.js';
import { SourcesModule } from './ingest/sources/sources.module.js';
import { PipelineModule } from './playbooks/pipeline/pipeline.module.js';
import { PlaybooksModule } from './playbooks/playbooks.module.js';
import { RulesModule } from './playbooks/rules/rules.module.js';

@Module({
  imports: [
    AdvisoriesModule,
    AiFeedModule,
    ExportsModule,
    ImportModule,
    IndicatorsModule,
    LinksModule,
    OwnIndicatorsModule,
    PipelineModule,
    PlaybooksModule,
    RansomwareModule,
    RulesModule,
    SearchModule,
    SourcesModule,
    ThreatsModule,
    TriageModule,
    WatchlistsModule,
  ],
  controllers: [accountDataController('intel', { liveOnly: ['intel.playbooks'] })],
})
export class IntelModule {}
