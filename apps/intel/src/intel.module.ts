import { Module } from '@nestjs/common';
import { ActiveController } from './active/active.controller.js';
import { ComponentsController } from './advisories/components.controller.js';
import { AiFeedController } from './ai-feed/ai-feed.controller.js';
import { Alerter } from './alerts/alerter.js';
import { Follower } from './alerts/follower.js';
import { ClaimStore } from './claims/claim-store.js';
import { DocumentStore } from './documents/document-store.js';
import { ExportsController } from './exports/exports.controller.js';
import { Directories } from './groups/directories.js';
import { RansomwareController } from './groups/ransomware.controller.js';
import { BatchWriter } from './import/batch-writer.js';
import { ImportController } from './import/import.controller.js';
import { Settler } from './import/settler.js';
import { AllowListController } from './indicators/allow-list.controller.js';
import { IndicatorReads } from './indicators/indicator-reads.js';
import { IndicatorsController } from './indicators/indicators.controller.js';
import { Policies } from './indicators/policy.js';
import { IndicatorReview } from './indicators/review.js';
import { Links } from './links/links.js';
import { LinksController } from './links/links.controller.js';
import { OwnChanges } from './own-indicators/own-changes.js';
import { PrivateIndicatorsController } from './own-indicators/private.controller.js';
import { IndicatorReportController } from './own-indicators/report.controller.js';
import { TagsController } from './own-indicators/tags.controller.js';
import { Dossiers } from './playbooks/dossiers.js';
import { PlaybookStore } from './playbooks/playbook-store.js';
import { PlaybooksController } from './playbooks/playbooks.controller.js';
import { Bundles } from './rules/bundles.js';
import { RulesController } from './rules/rules.controller.js';
import { Scopes } from './rules/scope.js';
import { Rescorer } from './scoring/rescorer.js';
import { ScoringContexts } from './scoring/scoring-context.js';
import { CveSearch } from './search/cve-search.js';
import { EntitySearch } from './search/entity-search.js';
import { SearchController } from './search/search.controller.js';
import { Purger } from './sources/purge.js';
import { SourcesController } from './sources/sources.controller.js';
import { FeedSettings } from './sync/feed-settings.js';
import { FeedSyncer } from './sync/feed-syncer.js';
import { Scheduler } from './sync/scheduler.js';
import { SyncConsole } from './sync/sync-console.js';
import { ThreatLists } from './threats/threat-lists.js';
import { ThreatsController } from './threats/threats.controller.js';
import { TrendsController } from './threats/trends.controller.js';
import { TriageController } from './triage/triage.controller.js';
import { Vendors } from './vendors/vendors.js';
import { WatchlistsController } from './watchlists/watchlists.controller.js';
import { Watchlists } from './watchlists/watchlists.js';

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
