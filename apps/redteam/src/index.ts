import type { ServiceDefinition } from '#platform';
import { CreateRedTeam1798000004000 } from './migrations/1798000004000-create-redteam.js';
import { AddAttemptDetails1799001900100 } from './migrations/1799001900100-add-attempt-details.js';
import { RedTeamModule } from './redteam.module.js';
import { Attempt, Engagement } from './store/engagement.entity.js';

export { reportPage } from './report/page.js';

export const service: ServiceDefinition = {
  name: 'redteam',
  module: RedTeamModule,
  storage: {
    entities: [Engagement, Attempt],
    migrations: [CreateRedTeam1798000004000, AddAttemptDetails1799001900100],
  },
};
