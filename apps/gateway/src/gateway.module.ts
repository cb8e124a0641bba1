import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module.js';
import { AgentRoutes } from './agents/agents.module.js';
import { AuthRoutes } from './auth/auth.module.js';
import { CodeRoutes } from './code/code.module.js';
import { HealthController } from './health/health.controller.js';
import { HomeController } from './home/home.controller.js';
import { IntelRoutes } from './intel/intel.module.js';
import { JobsController } from './jobs/jobs.controller.js';
import { OrchestratorRoutes } from './orchestrator/orchestrator.module.js';
import { PlaybookRoutes } from './playbooks/playbooks.module.js';
import { PostureRoutes } from './posture/posture.module.js';
import { RedTeamRoutes } from './redteam/redteam.module.js';
import { TeamRoutes } from './team/team.module.js';
import { TriageRoutes } from './triage/triage.module.js';
import { WebhookRoutes } from './webhooks/webhooks.module.js';
import { OwnIndicatorRoutes } from './own-indicators/own-indicators.module.js';
import { RuleRoutes } from './rules/rules.module.js';

@Module({
  imports: [
    AccessModule,
    AuthRoutes,
    CodeRoutes,
    IntelRoutes,
    OrchestratorRoutes,
    PlaybookRoutes,
    PostureRoutes,
    AgentRoutes,
    RedTeamRoutes,
    TeamRoutes,
    TriageRoutes,
    WebhookRoutes,
    RuleRoutes,
    OwnIndicatorRoutes,
  ],
  controllers: [HealthController, HomeController, JobsController],
})
export class GatewayModule {}
