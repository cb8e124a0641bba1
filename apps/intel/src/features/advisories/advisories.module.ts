import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { ComponentsController } from './components.controller.js';

@Module({
  imports: [StoreModule],
  controllers: [ComponentsController],
})
export class AdvisoriesModule {}
