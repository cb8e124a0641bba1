import { Module } from '@nestjs/common';
import { AssetListController } from './assets/asset-list.controller.js';
import { AssetsController } from './assets/assets.controller.js';
import { Vault } from './assets/vault.js';
import { AffectedController } from './exposure/affected.controller.js';
import { ComponentAlerts } from './exposure/component-alerts.js';
import { SurveyController } from './exposure/survey.controller.js';
import { AssessmentsController } from './governance/assessments.controller.js';
import { FrameworksController } from './governance/frameworks.controller.js';
import { PermissionController } from './permission/permission.controller.js';
import { Permissions } from './permission/permissions.js';
import { Proofs } from './permission/proofs.js';
import { EngagementResults } from './scans/engagement-results.js';
import { Scanner } from './scans/scanner.js';
import { ScansController } from './scans/scans.controller.js';
import { PostureSettings } from './settings.js';
import { FindingsController } from './triage/findings.controller.js';
import { LapsedAcceptances } from './triage/lapsed-acceptances.js';

@Module({
  controllers: [
    AssessmentsController,
    FindingsController,
    FrameworksController,
    AffectedController,
    SurveyController,
    AssetListController,
    AssetsController,
    PermissionController,
    ScansController,
  ],
  providers: [
    ComponentAlerts,
    EngagementResults,
    LapsedAcceptances,
    Permissions,
    PostureSettings,
    Proofs,
    Scanner,
    Vault,
  ],
})
export class PostureModule {}
