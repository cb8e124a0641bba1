import type { ServiceDefinition } from '#platform';
import { CreateRedTeam1798000004000 } from './migrations/1798000004000-create-redteam.js';
import { AddAttemptDetails1799001900100 } from './migrations/1799001900100-add-attempt-details.js';
import { AddProtectedValues1799002300000 } from './migrations/1799002300000-add-protected-values.js';
import { RedTeamModule } from './redteam.module.js';
import { Attempt, Engagement, SealedValues } from './store/engagement.entity.js';
import { PROTECTED_VALUES } from './store/vault.js';

export { reportPage } from './report/page.js';

export const service: ServiceDefinition = {
  name: 'redteam',
  module: RedTeamModule,
  storage: {
    entities: [Engagement, Attempt, SealedValues],
    migrations: [
      CreateRedTeam1798000004000,
      AddAttemptDetails1799001900100,
      AddProtectedValues1799002300000,
    ],
    sealed: [PROTECTED_VALUES],
  },
};
