import { Module } from '@nestjs/common';
import { WatchlistsModule } from '../../features/watchlists/watchlists.module.js';
import { StoreModule } from '../../store/store.module.js';
import { DossiersModule } from '../dossiers/dossiers.module.js';
import { PipelineController } from './pipeline.controller.js';

@Module({
  imports: [DossiersModule, StoreModule, WatchlistsModule],
  controllers: [PipelineController],
})
export class PipelineModule {}
