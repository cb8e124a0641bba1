import { Module } from '@nestjs/common';
import { AlertsModule } from '../../alerts/alerts.module.js';
import { StoreModule } from '../../store/store.module.js';
import { BatchWriter } from './batch-writer.js';
import { ImportController } from './import.controller.js';
import { PostImport } from './post-import.js';

@Module({
  imports: [AlertsModule, StoreModule],
  controllers: [ImportController],
  providers: [BatchWriter, PostImport],
  exports: [BatchWriter, PostImport],
})
export class ImportModule {}
