import { z } from 'zod';
import { ANSWER_STATUSES, CONTROL_RESULTS } from '#scoring';
import { defineMessage } from '../core/index.js';
import type {
  AnswersInput,
  AssessInput,
  AssessmentExportQuery,
  AssessmentsQuery,
} from './assessment-inputs.js';
import { ACT_ROLES, ControlSummary, FRAMEWORK_IDS } from './frameworks.js';

export const UseCaseTier = z.object({
  use_case: z.string(),
  risk_tier: z.enum(['prohibited', 'high', 'limited', 'minimal', 'undetermined']),
  article: z.string().nullable(),
  matched_words: z.array(z.string()),
  applies_from: z.iso.date().nullable(),
  reason: z.string(),
  other_articles: z.array(z.string()),
});
export type UseCaseTier = z.infer<typeof UseCaseTier>;
export type RiskTier = UseCaseTier['risk_tier'];

export const ControlAnswer = z.object({
  status: z.enum(ANSWER_STATUSES),
  notes: z.string(),
  evidence_links: z.array(z.string()),
  answered_at: z.iso.datetime(),
  answered_by: z.string(),
});
export type ControlAnswer = z.infer<typeof ControlAnswer>;

export const ControlEvidence = z.object({
  effect: z.enum(['contradicts', 'supports', 'stale']),
  summary: z.string(),
  date: z.iso.datetime(),
  asset_id: z.string(),
  asset_name: z.string(),
  scan_id: z.string().nullable(),
});
export type ControlEvidence = z.infer<typeof ControlEvidence>;

export const EvidenceFile = z.object({
  id: z.string(),
  control_id: z.string(),
  name: z.string(),
  bytes: z.int(),
  sha256: z.string(),
  uploaded_by: z.string(),
  uploaded_at: z.iso.datetime(),
  collected_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
  stale: z.boolean().describe('It has expired, and supports the control no longer.'),
});
export type EvidenceFile = z.infer<typeof EvidenceFile>;

export const AssessedControl = ControlSummary.extend({
  applies_because: z.string(),
  applies_from: z.iso.date().nullable(),
  result: z.enum(CONTROL_RESULTS),
  answer: ControlAnswer.nullable(),
  owner: z.object({ id: z.string(), email: z.string() }).nullable(),
  due_at: z.iso.datetime().nullable(),
  overdue: z.boolean().describe('It is due, and neither passes nor is set aside.'),
  files: z.array(EvidenceFile),
  evidence: z.array(ControlEvidence).describe('At most 10, those against it first.'),
  evidence_total: z.int(),
});
export type AssessedControl = z.infer<typeof AssessedControl>;

export const Gap = z.object({
  control_id: z.string(),
  title: z.string(),
  priority: z.int(),
  result: z.enum(CONTROL_RESULTS),
  reason: z.string(),
});
export type Gap = z.infer<typeof Gap>;

export const AssessmentSummary = z.object({
  assessment_id: z.string(),
  framework_id: z.enum(FRAMEWORK_IDS),
  framework_name: z.string(),
  score: z.int().nullable().describe('0 to 100. High is good. Null until a control has a result.'),
  coverage: z.int().describe('The percentage of applicable controls that have a result.'),
  provisional: z.boolean(),
  counts: z.record(z.enum(CONTROL_RESULTS), z.int()),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});

export const AssessmentDetail = AssessmentSummary.extend({
  org_context: z.string(),
  roles: z.array(z.enum(ACT_ROLES)),
  asset_ids: z.array(z.string()).nullable(),
  use_cases: z.array(UseCaseTier),
  gaps: z.array(Gap).describe('The first 10, the most urgent first.'),
  controls: z.array(AssessedControl),
  disclaimer: z.string(),
});
export type AssessmentDetail = z.infer<typeof AssessmentDetail>;

export const AssessmentList = z.object({
  assessments: z.array(AssessmentSummary),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type AssessmentList = z.infer<typeof AssessmentList>;

export const DeletedAssessment = z.object({ success: z.literal(true), assessment_id: z.string() });
export type DeletedAssessment = z.infer<typeof DeletedAssessment>;

export interface AssessmentRef {
  accountId: string;
  id: string;
}

const READ = { read: true };

export const startAssessment = defineMessage<
  { accountId: string; input: AssessInput },
  AssessmentDetail
>('posture', 'start-assessment');

export const listAssessments = defineMessage<
  { accountId: string; query: AssessmentsQuery },
  AssessmentList
>('posture', 'list-assessments', READ);

export const getAssessment = defineMessage<AssessmentRef, AssessmentDetail>(
  'posture',
  'get-assessment',
  READ,
);

export const answerControls = defineMessage<
  AssessmentRef & { userId: string; input: AnswersInput },
  AssessmentDetail
>('posture', 'answer-controls');

export const exportAssessment = defineMessage<
  AssessmentRef & { query: AssessmentExportQuery },
  string
>('posture', 'export-assessment', READ);

export const deleteAssessment = defineMessage<AssessmentRef, DeletedAssessment>(
  'posture',
  'delete-assessment',
);
