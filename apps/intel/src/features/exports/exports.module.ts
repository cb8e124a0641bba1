import { Module } from '@nestjs/common';
import { IndicatorsModule } from '../indicators/indicators.module.js';
import { ExportsController } from './exports.controller.js';

@Module({
  imports: [IndicatorsModule],
  controllers: [ExportsController],
})
export class ExportsModule {}
