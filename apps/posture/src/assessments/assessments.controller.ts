import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  answerControls,
  type AssessmentDetail,
  type AssessmentList,
  type AssessmentRef,
  AssessmentSummary,
  deleteAssessment,
  type DeletedAssessment,
  exportAssessment,
  getAssessment,
  listAssessments,
  notFound,
  type RequestOf,
  startAssessment,
} from '#contracts';
import { Handles, inSlices, newestFirst, newId } from '#platform';
import { PostureSettings } from '../settings/posture-settings.js';
import { Assessment } from '../store/assessment.entity.js';
import { insertWithinLimit } from '../store/insert-within-limit.js';
import { withAnswers } from './answers.js';
import { assessmentDetail } from './assessment-view.js';
import { assetRecords } from './evidence.js';
import { assessmentCsv, assessmentHtml } from './exports.js';

@Controller()
export class AssessmentsController {
  constructor(
    private readonly db: EntityManager,
    private readonly settings: PostureSettings,
  ) {}

  @Handles(startAssessment)
  async start(request: RequestOf<typeof startAssessment>): Promise<AssessmentDetail> {
    const { accountId, input } = request;
    const assets = await assetRecords(this.db, accountId);
    if (input.asset_ids?.some((wanted) => !assets.some(({ id }) => id === wanted))) {
      throw notFound('asset');
    }
    const now = new Date();
    const assessment = this.db.create(Assessment, {
      id: newId('asm'),
      accountId,
      frameworkId: input.framework_id,
      orgContext: input.org_context,
      useCases: input.ai_use_cases,
      roles: input.role === 'both' ? ['provider', 'deployer'] : [input.role],
      assetIds: input.asset_ids ?? null,
      answers: {},
      createdAt: now,
      updatedAt: now,
    });
    const most = this.settings.values.BARTIZAN_MAX_ASSESSMENTS;
    await insertWithinLimit(this.db, Assessment, assessment, { most, of: 'assessments' });
    return assessmentDetail(assessment, assets);
  }

  @Handles(listAssessments)
  async list(request: RequestOf<typeof listAssessments>): Promise<AssessmentList> {
    const { accountId, query } = request;
    const where = { accountId, ...(query.framework_id && { frameworkId: query.framework_id }) };
    const page = await newestFirst(this.db, Assessment, 'position', where, query);
    const assets = await assetRecords(this.db, accountId);
    const assessments: AssessmentList['assessments'] = [];
    for await (const row of inSlices(page.rows)) {
      // Parsing drops the fields that a summary lacks.
      assessments.push(AssessmentSummary.parse(await assessmentDetail(row, assets)));
    }
    return {
      assessments,
      total: await this.db.countBy(Assessment, where),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getAssessment)
  async get({ accountId, id }: AssessmentRef): Promise<AssessmentDetail> {
    const assessment = await this.db.findOneBy(Assessment, { id, accountId });
    if (!assessment) throw notFound('assessment');
    return assessmentDetail(assessment, await assetRecords(this.db, accountId));
  }

  @Handles(answerControls)
  async answer(request: RequestOf<typeof answerControls>): Promise<AssessmentDetail> {
    const { accountId, id, userId, input } = request;
    // Only the answers can be edited, so the controls are known before the transaction.
    const applicableIds = (await this.get(request)).controls.map((control) => control.id);
    await this.db.transaction(async (db) => {
      const lock = { mode: 'for_no_key_update' } as const;
      const assessment = await db.findOne(Assessment, { where: { id, accountId }, lock });
      if (!assessment) throw notFound('assessment');

      const answers = withAnswers(assessment, applicableIds, input.answers, userId);
      await db.update(Assessment, id, { answers, updatedAt: new Date() });
    });
    return this.get(request);
  }

  @Handles(exportAssessment)
  async export(request: RequestOf<typeof exportAssessment>): Promise<string> {
    const assessment = await this.get(request);
    return request.query.format === 'csv' ? assessmentCsv(assessment) : assessmentHtml(assessment);
  }

  @Handles(deleteAssessment)
  async delete({ accountId, id }: AssessmentRef): Promise<DeletedAssessment> {
    const { affected } = await this.db.delete(Assessment, { id, accountId });
    if (!affected) throw notFound('assessment');
    return { success: true, assessment_id: id };
  }
}
