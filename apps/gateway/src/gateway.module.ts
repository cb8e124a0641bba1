import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module.js';
import { AuthRoutes, TeamRoutes } from './routes/auth/auth.module.js';
import { JobsController } from './routes/auth/jobs.controller.js';
import {
  IntelRoutes,
  OwnIndicatorRoutes,
  PlaybookRoutes,
  RuleRoutes,
  ThreatTriageRoutes,
} from './routes/intel/intel.module.js';
import { OrchestratorRoutes, WebhookRoutes } from './routes/orchestrator/orchestrator.module.js';
import { FindingTriageRoutes, PostureRoutes } from './routes/posture/posture.module.js';
import { RedTeamRoutes } from './routes/redteam/redteam.module.js';
import { AgentRoutes, CodeRoutes } from './routes/scanners/scanners.module.js';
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
