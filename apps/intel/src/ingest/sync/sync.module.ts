import { Module } from '@nestjs/common';
import { ImportModule } from '../import/import.module.js';
import { FeedSettings } from './feed-settings.js';
import { FeedSyncer } from './feed-syncer.js';
import { Scheduler } from './scheduler.js';
import { SyncConsole } from './sync-reporter.js';

@Module({
  imports: [ImportModule],
  providers: [FeedSettings, FeedSyncer, Scheduler, SyncConsole],
  exports: [FeedSettings, Scheduler],
})
export class SyncModule {}
