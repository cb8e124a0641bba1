import { Module } from '@nestjs/common';
import { GroupsModule } from '../features/groups/groups.module.js';
import { WatchlistsModule } from '../features/watchlists/watchlists.module.js';
import { StoreModule } from '../store/store.module.js';
import { Alerter } from './alert-publisher.js';
import { Follower } from './batch-alerts.job.js';

@Module({
  imports: [GroupsModule, StoreModule, WatchlistsModule],
  providers: [Alerter, Follower],
  exports: [Alerter],
})
export class AlertsModule {}
