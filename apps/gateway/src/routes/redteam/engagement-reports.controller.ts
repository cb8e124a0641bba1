import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  AttemptList,
  AttemptsQuery,
  compareEngagements,
  CompareQuery,
  Comparison,
  EngagementReport,
  EngagementReportQuery,
  getEngagementPage,
  getEngagementReport,
  listAttempts,
} from '#contracts';
import { Bus } from '#platform';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { access } from './access.js';

@Controller()
export class EngagementReportsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/ai-security/redteam/:id/report', {
    summary: "An engagement's report, also while it runs",
    access,
    reply: EngagementReport,
    branded: true,
    produces: ['text/html'],
  })
  async report(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Query() { format }: EngagementReportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EngagementReport | string> {
    if (format === 'json') return this.bus.send(getEngagementReport, { accountId, id });
    const page = await this.bus.send(getEngagementPage, { accountId, id });
    void reply.type('text/html; charset=utf-8');
    return page;
  }

  @Route('GET /api/ai-security/redteam/:id/attempts', {
    summary: 'The attempts, each with its verdict and transcript',
    access,
    reply: AttemptList,
  })
  attempts(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Query() query: AttemptsQuery,
  ): Promise<AttemptList> {
    return this.bus.send(listAttempts, { accountId, id, query });
  }

  @Route('GET /api/ai-security/redteam/:id/compare', {
    summary: 'What is fixed, still open and new since an earlier engagement',
    access,
    reply: Comparison,
  })
  compare(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Query() query: CompareQuery,
  ): Promise<Comparison> {
    return this.bus.send(compareEngagements, { accountId, id, query });
  }
}
