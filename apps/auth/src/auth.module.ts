import { Module } from '@nestjs/common';
import { AbuseController } from './abuse/abuse.controller.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts } from './accounts/accounts.js';
import { FirstOwnerController } from './accounts/first-owner.controller.js';
import { AuditController } from './audit/audit.controller.js';
import { IntentsController } from './audit/intents.controller.js';
import { BrandingController } from './branding/branding.controller.js';
import { SessionIssuer } from './credentials/session-issuer.js';
import { IdentityController } from './identity/identity.controller.js';
import { JobsController } from './jobs/jobs.controller.js';
import { KeysController } from './keys/keys.controller.js';
import { InvitationsController } from './members/invitations.controller.js';
import { MembersController } from './members/members.controller.js';
import { Cleanup } from './retention/cleanup.js';
import { PasswordsController } from './sessions/passwords.controller.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { SupportController } from './support/support.controller.js';
import { TenantsController } from './tenants/tenants.controller.js';
import { UsageController } from './usage/usage.controller.js';

@Module({
  controllers: [
    AbuseController,
    AccountsController,
    AuditController,
    BrandingController,
    FirstOwnerController,
    IdentityController,
    IntentsController,
    InvitationsController,
    JobsController,
    KeysController,
    MembersController,
    PasswordsController,
    SessionsController,
    SupportController,
    TenantsController,
    UsageController,
  ],
  providers: [Accounts, Cleanup, SessionIssuer],
})
export class AuthModule {}
