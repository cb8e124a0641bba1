import { Module } from '@nestjs/common';
import { ThreatsModule } from '../threats/threats.module.js';
import { TriageController } from './triage.controller.js';

@Module({
  imports: [ThreatsModule],
  controllers: [TriageController],
})
export class TriageModule {}
