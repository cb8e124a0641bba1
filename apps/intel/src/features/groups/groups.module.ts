import { Module } from '@nestjs/common';
import { GroupDirectoryService } from './group-directory.service.js';

@Module({
  providers: [GroupDirectoryService],
  exports: [GroupDirectoryService],
})
export class GroupsModule {}
