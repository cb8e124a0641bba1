import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AssessedAsset,
  type AssessmentDetail,
  type AssessmentList,
  type AssessmentRef,
  AssessmentSummary,
  deleteAssessment,
  type DeletedAssessment,
  exportAssessment,
  getAssessment,
  listAssessedAssets,
  listAssessments,
  notFound,
  type RequestOf,
  startAssessment,
} from '#contracts';
import { Handles, inSlices, newestFirst, newId } from '#platform';
import { PostureSettings } from '../settings/posture-settings.js';
import { Assessment } from '../store/assessment.entity.js';
import { insertWithinLimit } from '../store/insert-within-limit.js';
import { findAssessment, readAssessment } from './assessment-store.js';
import { assessmentDetail } from './assessment-view.js';
import { assetRecords } from './evidence.js';
import { assessmentCsv, assessmentHtml } from './exports.js';
import { filesOf } from './files.js';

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
      assignments: {},
      createdAt: now,
      updatedAt: now,
    });
    const most = this.settings.values.BARTIZAN_MAX_ASSESSMENTS;
    await insertWithinLimit(this.db, Assessment, assessment, { most, of: 'assessments' });
    return assessmentDetail(assessment, assets, []);
  }

  @Handles(listAssessments)
  async list(request: RequestOf<typeof listAssessments>): Promise<AssessmentList> {
    const { accountId, query } = request;
    const where = { accountId, ...(query.framework_id && { frameworkId: query.framework_id }) };
    const page = await newestFirst(this.db, Assessment, 'position', where, query);
    const assets = await assetRecords(this.db, accountId);
    const assessments: AssessmentList['assessments'] = [];
    for await (const row of inSlices(page.rows)) {
      const files = await filesOf(this.db, row);
      // Parsing drops the fields that a summary lacks.
      assessments.push(AssessmentSummary.parse(await assessmentDetail(row, assets, files)));
    }
    return {
      assessments,
      total: await this.db.countBy(Assessment, where),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getAssessment)
  get(request: AssessmentRef): Promise<AssessmentDetail> {
    return readAssessment(this.db, request);
  }

  @Handles(listAssessedAssets)
  async assets(request: AssessmentRef): Promise<AssessedAsset[]> {
    const { assetIds } = await findAssessment(this.db, request);
    return (await assetRecords(this.db, request.accountId))
      .filter(({ id }) => assetIds?.includes(id) ?? true)
      .map(({ id, name, scanId }) => ({ id, name, scanId }));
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
