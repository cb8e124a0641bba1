import { Module } from '@nestjs/common';
import { VendorsModule } from '../vendors/vendors.module.js';
import { WatchlistsController } from './watchlists.controller.js';
import { Watchlists } from './watchlists.service.js';

@Module({
  imports: [VendorsModule],
  controllers: [WatchlistsController],
  providers: [Watchlists],
  exports: [Watchlists],
})
export class WatchlistsModule {}
