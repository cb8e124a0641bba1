import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { ImportModule } from '../import/import.module.js';
import { SyncModule } from '../sync/sync.module.js';
import { Purger } from './purge.js';
import { SourcesController } from './sources.controller.js';

@Module({
  imports: [ImportModule, StoreModule, SyncModule],
  controllers: [SourcesController],
  providers: [Purger],
})
export class SourcesModule {}
