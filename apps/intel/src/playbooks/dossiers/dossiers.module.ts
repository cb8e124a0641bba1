import { Module } from '@nestjs/common';
import { LinksModule } from '../../features/links/links.module.js';
import { StoreModule } from '../../store/store.module.js';
import { Dossiers } from './dossiers.service.js';

@Module({
  imports: [LinksModule, StoreModule],
  providers: [Dossiers],
  exports: [Dossiers],
})
export class DossiersModule {}
