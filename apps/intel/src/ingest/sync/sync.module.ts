import { Module } from '@nestjs/common';
import { ImportModule } from '../import/import.module.js';
import { FeedSettings } from './feed-settings.js';
import { FeedSyncer } from './feed-syncer.js';
import { SyncScheduler } from './scheduler.js';
import { SyncReporter } from './sync-reporter.js';

@Module({
  imports: [ImportModule],
  providers: [FeedSettings, FeedSyncer, SyncScheduler, SyncReporter],
  exports: [FeedSettings, SyncScheduler],
})
export class SyncModule {}
