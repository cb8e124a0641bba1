import type { EntityManager } from 'typeorm';
import { type AssessmentDetail, type AssessmentRef, notFound } from '#contracts';
import { Assessment } from '../store/assessment.entity.js';
import { assessmentDetail } from './assessment-view.js';
import { assetRecords } from './evidence.js';
import { filesOf } from './files.js';

export async function findAssessment(
  db: EntityManager,
  { accountId, id }: AssessmentRef,
): Promise<Assessment> {
  const assessment = await db.findOneBy(Assessment, { id, accountId });
  if (!assessment) throw notFound('assessment');
  return assessment;
}

export async function lockAssessment(
  db: EntityManager,
  { accountId, id }: AssessmentRef,
): Promise<Assessment> {
  const assessment = await db.findOne(Assessment, {
    where: { id, accountId },
    lock: { mode: 'for_no_key_update' },
  });
  if (!assessment) throw notFound('assessment');
  return assessment;
}

export async function readAssessment(
  db: EntityManager,
  ref: AssessmentRef,
): Promise<AssessmentDetail> {
  return assessmentDetail(
    await findAssessment(db, ref),
    await assetRecords(db, ref.accountId),
    await filesOf(db, ref),
  );
}
