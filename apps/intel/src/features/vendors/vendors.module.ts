import { Module } from '@nestjs/common';
import { Vendors } from './vendors.service.js';

@Module({
  providers: [Vendors],
  exports: [Vendors],
})
export class VendorsModule {}
