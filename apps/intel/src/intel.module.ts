import { Module } from '@nestjs/common';
import { ActiveController } from './playbooks/pipeline/pipeline.controller.js';
import { ComponentsController } from './features/advisories/components.controller.js';
import { AiFeedController } from './features/ai-feed/ai-feed.controller.js';
import { Alerter } from './alerts/alert-publisher.js';
import { Follower } from './alerts/batch-alerts.job.js';
import { ClaimStore } from './store/writers/claim-store.js';
import { DocumentStore } from './store/writers/document-store.js';
import { ExportsController } from './features/exports/exports.controller.js';
import { Directories } from './features/groups/group-directory.service.js';
import { RansomwareController } from './features/ransomware/ransomware.controller.js';
import { BatchWriter } from './ingest/import/batch-writer.js';
import { ImportController } from './ingest/import/import.controller.js';
import { Settler } from './ingest/import/post-import.js';
import { AllowListController } from './features/indicators/allow-list.controller.js';
import { IndicatorReads } from './features/indicators/indicator-reads.js';
import { IndicatorsController } from './features/indicators/indicators.controller.js';
import { Policies } from './store/policy/indicator-policy.js';
import { IndicatorReview } from './store/writers/indicator-review.js';
import { Links } from './features/links/links.service.js';
import { LinksController } from './features/links/links.controller.js';
import { OwnChanges } from './features/own-indicators/account-write-lock.js';
import { PrivateIndicatorsController } from './features/own-indicators/private.controller.js';
import { IndicatorReportController } from './features/own-indicators/report.controller.js';
import { TagsController } from './features/own-indicators/tags.controller.js';
import { Dossiers } from './playbooks/dossiers/dossiers.service.js';
import { PlaybookStore } from './playbooks/playbook-store.js';
import { PlaybooksController } from './playbooks/playbooks.controller.js';
import { Bundles } from './playbooks/rules/rule-bundles.service.js';
import { RulesController } from './playbooks/rules/rules.controller.js';
import { Scopes } from './playbooks/rules/rule-scopes.service.js';
import { Rescorer } from './store/writers/rescorer.js';
import { ScoringContexts } from './store/scoring/scoring-context.js';
import { CveSearch } from './features/search/cve-search.js';
import { EntitySearch } from './features/search/entity-search.js';
import { SearchController } from './features/search/search.controller.js';
import { Purger } from './ingest/sources/purge.js';
import { SourcesController } from './ingest/sources/sources.controller.js';
import { FeedSettings } from './ingest/sync/feed-settings.js';
import { FeedSyncer } from './ingest/sync/feed-syncer.js';
import { Scheduler } from './ingest/sync/scheduler.js';
import { SyncConsole } from './ingest/sync/sync-reporter.js';
import { ThreatLists } from './features/threats/threat-lists.js';
import { ThreatsController } from './features/threats/threats.controller.js';
import { TrendsController } from './features/threats/trends.controller.js';
import { TriageController } from './features/triage/triage.controller.js';
import { Vendors } from './features/vendors/vendors.service.js';
import { WatchlistsController } from './features/watchlists/watchlists.controller.js';
import { Watchlists } from './features/watchlists/watchlists.service.js';

@Module({
  controllers: [
    ActiveController,
    AiFeedController,
    AllowListController,
    ComponentsController,
    ExportsController,
    ImportController,
    IndicatorReportController,
    IndicatorsController,
    LinksController,
    PlaybooksController,
    PrivateIndicatorsController,
    RansomwareController,
    RulesController,
    SearchController,
    SourcesController,
    TagsController,
    ThreatsController,
    TrendsController,
    TriageController,
    WatchlistsController,
  ],
  providers: [
    Alerter,
    BatchWriter,
    Bundles,
    ClaimStore,
    CveSearch,
    Directories,
    DocumentStore,
    Dossiers,
    EntitySearch,
    FeedSettings,
    FeedSyncer,
    Follower,
    IndicatorReads,
    IndicatorReview,
    Links,
    PlaybookStore,
    Policies,
    Purger,
    Rescorer,
    Scheduler,
    Scopes,
    ScoringContexts,
    Settler,
    SyncConsole,
    ThreatLists,
    OwnChanges,
    Vendors,
    Watchlists,
  ],
})
export class IntelModule {}
