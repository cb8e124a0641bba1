import type { ServiceDefinition } from '#platform';
import { Account, User } from './accounts/account.entity.js';
import { AuditEntry } from './audit/audit-entry.entity.js';
import { AuthModule } from './auth.module.js';
import { ApiKey } from './keys/api-key.entity.js';
import { StoredInvitation } from './members/invitation.entity.js';
import { CreateAuth1798000001000 } from './migrations/1798000001000-create-auth.js';
import { AddTeams1798000010000 } from './migrations/1798000010000-add-teams.js';
import { AddKeyRotator1798000020000 } from './migrations/1798000020000-add-key-rotator.js';
import { Session } from './sessions/session.entity.js';
import { Ticket, TicketMessage } from './support/support.entity.js';
import { USAGE_ENTITIES } from './usage/usage.entity.js';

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
      StoredInvitation,
      Ticket,
      TicketMessage,
      ...USAGE_ENTITIES,
    ],
    migrations: [CreateAuth1798000001000, AddTeams1798000010000, AddKeyRotator1798000020000],
  },
};
