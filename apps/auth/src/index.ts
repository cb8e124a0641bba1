import type { ServiceDefinition } from '#platform';
import { AuthModule } from './auth.module.js';
import { CreateAuth1798000001000 } from './migrations/1798000001000-create-auth.js';
import { AddTeams1798000010000 } from './migrations/1798000010000-add-teams.js';
import { AddKeyRotator1798000020000 } from './migrations/1798000020000-add-key-rotator.js';
import { ExtendAudit1799002100000 } from './migrations/1799002100000-extend-audit.js';
import { AddSignInMethods1799002100100 } from './migrations/1799002100100-add-sign-in-methods.js';
import { Account, User } from './store/account.entity.js';
import { ApiKey } from './store/api-key.entity.js';
import { AuditEntry, AuditIntent } from './store/audit-entry.entity.js';
import { StoredInvitation } from './store/invitation.entity.js';
import { Session } from './store/session.entity.js';
import { SsoTicket } from './store/sso-ticket.entity.js';
import { Ticket, TicketMessage } from './store/support.entity.js';
import { TOTP_SECRETS, TotpFactor } from './store/totp-factor.entity.js';
import { USAGE_ENTITIES } from './store/usage.entity.js';

export const service: ServiceDefinition = {
  name: 'auth',
  module: AuthModule,
  storage: {
    entities: [
      Account,
      User,
      Session,
      ApiKey,
      AuditEntry,
      AuditIntent,
      StoredInvitation,
      SsoTicket,
      Ticket,
      TicketMessage,
      TotpFactor,
      ...USAGE_ENTITIES,
    ],
    migrations: [
      CreateAuth1798000001000,
      AddTeams1798000010000,
      AddKeyRotator1798000020000,
      ExtendAudit1799002100000,
      AddSignInMethods1799002100100,
    ],
    sealed: [TOTP_SECRETS],
  },
};
