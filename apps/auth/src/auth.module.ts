import { Module } from '@nestjs/common';
import { AbuseController } from './abuse/abuse.controller.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts } from './accounts/accounts.js';
import { FirstOwnerController } from './accounts/first-owner.controller.js';
import { OwnAccountController } from './accounts/own-account.controller.js';
import { AuditController } from './audit/audit.controller.js';
import { IntentsController } from './audit/intents.controller.js';
import { BrandingController } from './branding/branding.controller.js';
import { Passwords } from './credentials/passwords.js';
import { SecondFactor } from './credentials/second-factor.js';
import { SessionIssuer } from './credentials/session-issuer.js';
import { AuthDataController } from './deletion/auth-data.js';
import { DeletionController } from './deletion/deletion.controller.js';
import { IdentityController } from './identity/identity.controller.js';
import { JobsController } from './jobs/jobs.controller.js';
import { KeysController } from './keys/keys.controller.js';
import { InvitationsController } from './members/invitations.controller.js';
import { MembersController } from './members/members.controller.js';
import { Cleanup } from './retention/cleanup.js';
import { PasswordsController } from './sessions/passwords.controller.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { SignInController } from './sessions/sign-in.controller.js';
import { SignInSettings } from './settings/sign-in-settings.js';
import { Admission } from './sso/admission.js';
import { Provider } from './sso/provider.js';
import { Recheck } from './sso/recheck.js';
import { SsoController } from './sso/sso.controller.js';
import { SupportController } from './support/support.controller.js';
import { TenantsController } from './tenants/tenants.controller.js';
import { TotpController } from './totp/totp.controller.js';
import { UsageController } from './usage/usage.controller.js';

@Module({
  controllers: [
    AbuseController,
    AccountsController,
    AuditController,
    AuthDataController,
    BrandingController,
    DeletionController,
    FirstOwnerController,
    IdentityController,
    IntentsController,
    InvitationsController,
    JobsController,
    KeysController,
    MembersController,
    OwnAccountController,
    PasswordsController,
    SessionsController,
    SignInController,
    SsoController,
    SupportController,
    TenantsController,
    TotpController,
    UsageController,
  ],
  providers: [
    Accounts,
    Admission,
    Cleanup,
    Passwords,
    Provider,
    Recheck,
    SecondFactor,
    SessionIssuer,
    SignInSettings,
  ],
})
export class AuthModule {}
