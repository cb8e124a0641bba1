import { Module } from '@nestjs/common';
import { GroupsModule } from '../features/groups/groups.module.js';
import { WatchlistsModule } from '../features/watchlists/watchlists.module.js';
import { StoreModule } from '../store/store.module.js';
import { AlertPublisher } from './alert-publisher.js';
import { BatchAlertsJob } from './batch-alerts.job.js';

@Module({
  imports: [GroupsModule, StoreModule, WatchlistsModule],
  providers: [AlertPublisher, BatchAlertsJob],
  exports: [AlertPublisher],
})
export class AlertsModule {}
