import { Module } from '@nestjs/common';
import { GroupsModule } from '../../features/groups/groups.module.js';
import { IndicatorsModule } from '../../features/indicators/indicators.module.js';
import { WatchlistsModule } from '../../features/watchlists/watchlists.module.js';
import { StoreModule } from '../../store/store.module.js';
import { DossiersModule } from '../dossiers/dossiers.module.js';
import { RuleBundles } from './rule-bundles.service.js';
import { RuleScopes } from './rule-scopes.service.js';
import { RulesController } from './rules.controller.js';

@Module({
  imports: [DossiersModule, GroupsModule, IndicatorsModule, StoreModule, WatchlistsModule],
  controllers: [RulesController],
  providers: [RuleBundles, RuleScopes],
})
export class RulesModule {}
