import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller.js';
import { AdminSupportController } from './admin-support.controller.js';
import { AuditController } from './audit.controller.js';
import { BrandingController } from './branding.controller.js';
import { DeletionController } from './deletion.controller.js';
import { DeviceCookie } from './device-cookie.js';
import { GuessThrottle } from './guess-throttle.js';
import { InvitationsController } from './invitations.controller.js';
import { KeysController } from './keys.controller.js';
import { MembersController } from './members.controller.js';
import { OwnAccountController } from './own-account.controller.js';
import { OwnSessionsController } from './own-sessions.controller.js';
import { SessionsController } from './sessions.controller.js';
import { SsoController } from './sso.controller.js';
import { SupportController } from './support.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TotpController } from './totp.controller.js';
import { UsageController } from './usage.controller.js';

@Module({
  controllers: [
    SessionsController,
    KeysController,
    UsageController,
    AccountsController,
    AuditController,
    OwnSessionsController,
    SsoController,
    TotpController,
    OwnAccountController,
    DeletionController,
  ],
  providers: [DeviceCookie, GuessThrottle],
})
export class AuthRoutes {}

@Module({
  controllers: [
    MembersController,
    InvitationsController,
    TenantsController,
    BrandingController,
    SupportController,
    AdminSupportController,
  ],
})
export class TeamRoutes {}
