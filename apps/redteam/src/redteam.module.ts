import { Module } from '@nestjs/common';
import { accountDataController } from '#platform';
import { DeletionController } from './engagements/deletion.controller.js';
import { EngagementsController } from './engagements/engagements.controller.js';
import { ReportsController } from './report/reports.controller.js';
import { Runner } from './run/runner.js';
import { EngagementStore } from './store/engagement-store.js';
import { Vault } from './store/vault.js';
import { DocumentCanaries } from './target/document-canaries.js';
import { TargetsController } from './target/targets.controller.js';

@Module({
  controllers: [
    accountDataController('redteam'),
    DeletionController,
    EngagementsController,
    ReportsController,
    TargetsController,
  ],
  providers: [DocumentCanaries, EngagementStore, Runner, Vault],
})
export class RedTeamModule {}
