import { Module } from '@nestjs/common';
import { AiFeedController } from './ai-feed.controller.js';

@Module({
  controllers: [AiFeedController],
})
export class AiFeedModule {}
