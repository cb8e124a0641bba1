import { Module } from '@nestjs/common';
import { DossiersModule } from './dossiers/dossiers.module.js';
import { PlaybookStore } from './playbook-store.js';
import { PlaybooksController } from './playbooks.controller.js';

@Module({
  imports: [DossiersModule],
  controllers: [PlaybooksController],
  providers: [PlaybookStore],
})
export class PlaybooksModule {}
