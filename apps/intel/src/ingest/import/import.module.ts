import { Module } from '@nestjs/common';
import { AlertsModule } from '../../alerts/alerts.module.js';
import { StoreModule } from '../../store/store.module.js';
import { BatchWriter } from './batch-writer.js';
import { ImportController } from './import.controller.js';
import { Settler } from './post-import.js';

@Module({
  imports: [AlertsModule, StoreModule],
  controllers: [ImportController],
  providers: [BatchWriter, Settler],
  exports: [BatchWriter, Settler],
})
export class ImportModule {}
