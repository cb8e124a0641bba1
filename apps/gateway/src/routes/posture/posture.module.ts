import { Module } from '@nestjs/common';
import { AssessmentsController } from './assessments.controller.js';
import { AssetScansController } from './asset-scans.controller.js';
import { AssetsController } from './assets.controller.js';
import { EvidenceController } from './evidence.controller.js';
import { DefinitionsController } from './definitions.controller.js';
import { ExposureController } from './exposure.controller.js';
import { FrameworksController } from './frameworks.controller.js';
import { TriageController } from './triage.controller.js';

@Module({
  controllers: [
    AssetsController,
    AssetScansController,
    DefinitionsController,
    ExposureController,
    FrameworksController,
    AssessmentsController,
    EvidenceController,
  ],
})
export class PostureRoutes {}

@Module({ controllers: [TriageController] })
export class FindingTriageRoutes {}
