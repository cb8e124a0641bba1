import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module.js';
import { AuthRoutes } from './routes/auth/auth.module.js';
import { JobsController } from './routes/auth/jobs.controller.js';
import { TeamRoutes } from './routes/auth/team.module.js';
import { IntelRoutes } from './routes/intel/intel.module.js';
import { OwnIndicatorRoutes } from './routes/intel/own-indicators.module.js';
import { PlaybookRoutes } from './routes/intel/playbooks.module.js';
import { RuleRoutes } from './routes/intel/rules.module.js';
import { ThreatTriageRoutes } from './routes/intel/triage.module.js';
import { OrchestratorRoutes } from './routes/orchestrator/orchestrator.module.js';
import { WebhookRoutes } from './routes/orchestrator/webhooks.module.js';
import { PostureRoutes } from './routes/posture/posture.module.js';
import { FindingTriageRoutes } from './routes/posture/triage.module.js';
import { RedTeamRoutes } from './routes/redteam/redteam.module.js';
import { AgentRoutes } from './routes/scanners/agents.module.js';
import { CodeRoutes } from './routes/scanners/code.module.js';
import { HealthController } from './routes/system/health.controller.js';
import { HomeController } from './routes/system/home.controller.js';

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
    ThreatTriageRoutes,
    FindingTriageRoutes,
    WebhookRoutes,
    RuleRoutes,
    OwnIndicatorRoutes,
  ],
  controllers: [HealthController, HomeController, JobsController],
})
export class GatewayModule {}
