import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller.js';
import { AuditController } from './audit.controller.js';
import { DeviceCookie } from './device-cookie.js';
import { GuessThrottle } from './guess-throttle.js';
import { KeysController } from './keys.controller.js';
import { SessionsController } from './sessions.controller.js';
import { UsageController } from './usage.controller.js';

@Module({
  controllers: [
    SessionsController,
    KeysController,
    UsageController,
    AccountsController,
    AuditController,
  ],
  providers: [DeviceCookie, GuessThrottle],
})
export class AuthRoutes {}
