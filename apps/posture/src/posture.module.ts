import { Module } from '@nestjs/common';
import { accountDataController } from '#platform';
import { AssessmentsController } from './assessments/assessments.controller.js';
import { ControlsController } from './assessments/controls.controller.js';
import { FilesController } from './assessments/files.controller.js';
import { FrameworksController } from './assessments/frameworks.controller.js';
import { AssetListController } from './assets/asset-list.controller.js';
import { AssetsController } from './assets/assets.controller.js';
import { AgentAnalyser } from './checks/agent-analyser.js';
import { AssetRescorer } from './checks/rescore.js';
import { ComponentReader } from './components/component-reader.js';
import { DefinitionsController } from './definitions/definitions.controller.js';
import { Relister } from './definitions/relister.js';
import { ServerLister } from './definitions/server-lister.js';
import { Vault } from './description/vault.js';
import { EstateController } from './estate/estate.controller.js';
import { SurveyController } from './estate/survey.controller.js';
import { AffectedController } from './exposure/affected.controller.js';
import { ExposureController } from './exposure/exposure.controller.js';
import { ComponentAlerts } from './matching/component-alerts.js';
import { Rematcher } from './matching/rematcher.js';
import { PermissionController } from './permission/permission.controller.js';
import { Permissions } from './permission/permissions.js';
import { Proofs } from './permission/proofs.js';
import { EngagementResults } from './scans/engagement-results.js';
import { Scanner } from './scans/scanner.js';
import { ScansController } from './scans/scans.controller.js';
import { PostureSettings } from './settings/posture-settings.js';
import { FindingsController } from './triage/findings.controller.js';
import { LapsedAcceptances } from './triage/lapsed-acceptances.js';

@Module({
  controllers: [
    accountDataController('posture', { liveOnly: ['posture.flaws', 'posture.component_flaws'] }),
    AssessmentsController,
    DefinitionsController,
    FindingsController,
    ControlsController,
    FilesController,
    FrameworksController,
    AffectedController,
    EstateController,
    ExposureController,
    SurveyController,
    AssetListController,
    AssetsController,
    PermissionController,
    ScansController,
  ],
  providers: [
    AgentAnalyser,
    AssetRescorer,
    ComponentAlerts,
    ComponentReader,
    Rematcher,
    EngagementResults,
    LapsedAcceptances,
    Permissions,
    PostureSettings,
    Proofs,
    Relister,
    Scanner,
    ServerLister,
    Vault,
  ],
})
export class PostureModule {}
