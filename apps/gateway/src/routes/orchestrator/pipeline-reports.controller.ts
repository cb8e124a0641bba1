import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  AspmReport,
  type Caller,
  CisoQuery,
  CisoReport,
  ComplianceReport,
  getAspmReport,
  getCisoPage,
  getCisoReport,
  getComplianceReport,
  getHuntPack,
  getPipelineStatus,
  HuntPack,
  PageQuery,
  PipelineStatus,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const access = aiApi({ scope: 'reports:read', also: ['anonymous', 'admin'] });

@Controller()
export class PipelineReportsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/orchestrator/god-mode/status', {
    summary: 'The state of the pipeline',
    access,
    reply: PipelineStatus,
  })
  status(@CurrentCaller() caller: Caller): Promise<PipelineStatus> {
    return this.bus.send(getPipelineStatus, { caller });
  }

  @Route('GET /api/orchestrator/god-mode/ciso', {
    summary: 'The executive summary',
    access,
    reply: CisoReport,
    branded: true,
    produces: ['text/html'],
  })
  async ciso(
    @CurrentCaller() caller: Caller,
    @Query() { format }: CisoQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CisoReport | string> {
    if (format === 'json') return this.bus.send(getCisoReport, { caller });
    const page = await this.bus.send(getCisoPage, { caller });
    void reply.type('text/html; charset=utf-8');
    return page;
  }

  @Route('GET /api/orchestrator/god-mode/aspm', {
    summary: 'The posture of your AI assets, and API abuse',
    access,
    reply: AspmReport,
    branded: true,
  })
  aspm(@CurrentCaller() caller: Caller): Promise<AspmReport> {
    return this.bus.send(getAspmReport, { caller });
  }

  @Route('GET /api/orchestrator/god-mode/compliance', {
    summary: 'Active CVEs by the controls that they bear on',
    access,
    reply: ComplianceReport,
    branded: true,
  })
  compliance(@CurrentCaller() caller: Caller): Promise<ComplianceReport> {
    return this.bus.send(getComplianceReport, { caller });
  }

  @Route('GET /api/orchestrator/god-mode/hunt-pack', {
    summary: 'Sigma, KQL, SPL and YARA for each active CVE',
    access,
    reply: HuntPack,
    branded: true,
  })
  huntPack(@CurrentCaller() caller: Caller, @Query() query: PageQuery): Promise<HuntPack> {
    return this.bus.send(getHuntPack, { caller, query });
  }
}
