import type { Readable } from 'node:stream';
import { Body, Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  AnswerHistory,
  AnswerHistoryQuery,
  AssessmentDetail,
  assignControl,
  AssignmentInput,
  attachEvidence,
  deleteEvidenceFile,
  EvidenceFile,
  EvidenceFileInput,
  getAssessment,
  getEvidenceFile,
  listAnswers,
  MAX_EVIDENCE_BYTES,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { asDownload, streamOf } from '../../http/download.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { memberNamed } from '../auth/triage-owner.js';
import { readPosture, writePosture } from './access.js';
import { Bundle } from './bundle.js';
import { ASSIGNED, evidenceOf, storedAssessment } from './assessment-snapshots.js';

const BYTES = 'application/octet-stream';
const ZIP = 'application/zip';

@Controller()
export class EvidenceController {
  constructor(private readonly bus: Bus) {}

  @Route('PATCH /api/ai-security/governance/assessments/:id/controls', {
    summary: "Set a control's owner or due date",
    access: writePosture,
    audit: audited('assessment.assigned', ASSIGNED),
    reply: AssessmentDetail,
  })
  async assign(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: AssignmentInput,
  ): Promise<AssessmentDetail> {
    const owner = await memberNamed(this.bus, caller, input.owner);
    return this.bus.send(assignControl, {
      accountId: caller.accountId,
      id,
      controlId: input.control_id,
      owner,
      dueAt: input.due_at,
    });
  }

  @Route('GET /api/ai-security/governance/assessments/:id/history', {
    summary: 'Every answer with who gave it, newest first',
    access: readPosture,
    reply: AnswerHistory,
  })
  history(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Query() query: AnswerHistoryQuery,
  ): Promise<AnswerHistory> {
    return this.bus.send(listAnswers, { caller, id, query });
  }

  @Route('POST /api/ai-security/governance/assessments/:id/files', {
    summary: 'Attach a file of up to 5 MiB to a control',
    access: writePosture,
    audit: audited('evidence.attached', { after: evidenceOf }),
    status: 201,
    reply: EvidenceFile,
    refuses: ['CONFLICT', 'PAYLOAD_TOO_LARGE'],
    // Base64 adds a third, and its line breaks a little more.
    bodyLimit: 1.5 * MAX_EVIDENCE_BYTES,
  })
  attach(
    @CurrentCaller() { accountId, userId }: AccountCaller,
    @Param('id') id: string,
    @Body() input: EvidenceFileInput,
  ): Promise<EvidenceFile> {
    return this.bus.send(attachEvidence, { accountId, userId, id, input });
  }

  @Route('GET /api/ai-security/governance/assessments/:id/files/:fileId', {
    summary: 'Download an attached file',
    access: readPosture,
    produces: [BYTES],
  })
  async download(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Param('fileId') fileId: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    const { name, base64 } = await this.bus.send(getEvidenceFile, { accountId, id, fileId });
    asDownload(reply, name, BYTES);
    return Buffer.from(base64, 'base64');
  }

  @Route('DELETE /api/ai-security/governance/assessments/:id/files/:fileId', {
    summary: 'Delete an attached file',
    access: writePosture,
    audit: audited('evidence.deleted', { after: evidenceOf }),
    reply: EvidenceFile,
  })
  delete(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
    @Param('fileId') fileId: string,
  ): Promise<EvidenceFile> {
    return this.bus.send(deleteEvidenceFile, { accountId, id, fileId });
  }

  @Route('GET /api/ai-security/governance/assessments/:id/bundle', {
    summary: 'An assessment with its evidence, scans, exposure and audit entries, and their hashes',
    access: readPosture,
    audit: audited('assessment.exported', { before: storedAssessment }),
    produces: [ZIP],
  })
  async bundle(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const assessment = await this.bus.send(getAssessment, { accountId: caller.accountId, id });
    const stream = await streamOf(new Bundle(this.bus, caller, assessment).archive());
    asDownload(reply, `${id}.zip`, ZIP);
    return stream;
  }
}
