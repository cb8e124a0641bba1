import { Module } from '@nestjs/common';
import { Directories } from './group-directory.service.js';

@Module({
  providers: [Directories],
  exports: [Directories],
})
export class GroupsModule {}
