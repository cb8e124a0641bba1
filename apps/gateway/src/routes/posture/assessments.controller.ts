import { Body, Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  answerControls,
  AnswersInput,
  AssessInput,
  AssessmentDetail,
  AssessmentExportQuery,
  AssessmentList,
  AssessmentsQuery,
  deleteAssessment,
  DeletedAssessment,
  exportAssessment,
  getAssessment,
  listAssessments,
  startAssessment,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { readPosture, writePosture } from './access.js';
import { ANSWERED, assessmentOf, storedAssessment } from './assessment-snapshots.js';

const EXPORT_HEADERS = {
  csv: {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': 'attachment; filename="assessment.csv"',
  },
  html: { 'content-type': 'text/html; charset=utf-8' },
};

@Controller()
export class AssessmentsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/governance/assess', {
    summary: 'Start an assessment against a framework',
    access: writePosture,
    audit: audited('assessment.started', { after: assessmentOf }),
    reply: AssessmentDetail,
    refuses: ['NOT_FOUND', 'CONFLICT'],
  })
  start(
    @CurrentCaller() { accountId }: AccountCaller,
    @Body() input: AssessInput,
  ): Promise<AssessmentDetail> {
    return this.bus.send(startAssessment, { accountId, input });
  }

  @Route('GET /api/ai-security/governance/assessments', {
    summary: 'List assessments, newest first',
    access: readPosture,
    reply: AssessmentList,
  })
  list(
    @CurrentCaller() { accountId }: AccountCaller,
    @Query() query: AssessmentsQuery,
  ): Promise<AssessmentList> {
    return this.bus.send(listAssessments, { accountId, query });
  }

  @Route('GET /api/ai-security/governance/assessments/:id', {
    summary: 'Read an assessment, with the evidence of the latest scans',
    access: readPosture,
    reply: AssessmentDetail,
  })
  get(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<AssessmentDetail> {
    return this.bus.send(getAssessment, { accountId, id });
  }

  @Route('PATCH /api/ai-security/governance/assessments/:id', {
    summary: 'Answer controls',
    access: writePosture,
    audit: audited('assessment.answered', ANSWERED),
    reply: AssessmentDetail,
  })
  answer(
    @CurrentCaller() { accountId, userId }: AccountCaller,
    @Param('id') id: string,
    @Body() input: AnswersInput,
  ): Promise<AssessmentDetail> {
    return this.bus.send(answerControls, { accountId, userId, id, input });
  }

  @Route('GET /api/ai-security/governance/assessments/:id/export', {
    summary: 'Export an assessment as CSV or printable HTML',
    access: readPosture,
    produces: ['text/csv', 'text/html'],
    branded: true,
  })
  async export(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Query() query: AssessmentExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const document = await this.bus.send(exportAssessment, { accountId, id, query });
    void reply.headers(EXPORT_HEADERS[query.format]);
    return document;
  }

  @Route('DELETE /api/ai-security/governance/assessments/:id', {
    summary: 'Delete an assessment',
    access: writePosture,
    audit: audited('assessment.deleted', { before: storedAssessment }),
    reply: DeletedAssessment,
  })
  delete(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<DeletedAssessment> {
    return this.bus.send(deleteAssessment, { accountId, id });
  }
}
