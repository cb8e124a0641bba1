import { Module } from '@nestjs/common';
import { StoreModule } from '../../store/store.module.js';
import { ComponentsController } from './components.controller.js';
import { UnadvisedCves } from './unadvised-cves.js';

@Module({
  imports: [StoreModule],
  controllers: [ComponentsController],
  providers: [UnadvisedCves],
})
export class AdvisoriesModule {}
