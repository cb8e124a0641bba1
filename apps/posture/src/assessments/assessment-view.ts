import {
  type AssessedControl,
  type AssessmentDetail,
  type ControlEvidence,
  type EvidenceFile,
  NOT_LEGAL_ADVICE,
} from '#contracts';
import {
  type Applicable,
  applicableControls,
  classifyUseCase,
  firstGaps,
  FRAMEWORKS,
} from '#governance';
import { mapInSlices } from '#platform';
import { complianceScore, controlResult } from '#scoring';
import type { Assessment } from '../store/assessment.entity.js';
import { type AssetRecord, evidenceByTopic, type EvidenceByTopic } from './evidence.js';

const MAX_EVIDENCE_SHOWN = 10;
const SETTLED = ['pass', 'not_applicable'];
const EFFECTS: ControlEvidence['effect'][] = ['contradicts', 'supports', 'stale'];

function assessControl(
  { control, because, from }: Applicable,
  { answers, assignments }: Assessment,
  byTopic: EvidenceByTopic,
  allFiles: EvidenceFile[],
): AssessedControl {
  const { id, group, title, priority, topics } = control;
  const answer = answers[id] ?? null;
  const { owner = null, due_at = null } = assignments[id] ?? {};
  const files = allFiles.filter(({ control_id }) => control_id === id);
  const all = topics.flatMap((topic) => byTopic.get(topic) ?? []);
  const evidence = EFFECTS.flatMap((effect) => all.filter((each) => each.effect === effect));
  const result = controlResult({
    status: answer?.status ?? null,
    isContradicted: all.some(({ effect }) => effect === 'contradicts'),
    isSupported:
      files.some(({ stale }) => !stale) || all.some(({ effect }) => effect === 'supports'),
  });
  return {
    id,
    group,
    title,
    priority,
    applies_because: because,
    applies_from: from,
    result,
    answer,
    owner,
    due_at,
    overdue: due_at !== null && Date.parse(due_at) <= Date.now() && !SETTLED.includes(result),
    files,
    evidence: evidence.slice(0, MAX_EVIDENCE_SHOWN),
    evidence_total: evidence.length,
  };
}

/** Tiers and evidence are worked out on each read, so that a new scan counts at once. */
export async function assessmentDetail(
  assessment: Assessment,
  assets: AssetRecord[],
  files: EvidenceFile[],
): Promise<AssessmentDetail> {
  const framework = FRAMEWORKS[assessment.frameworkId];
  const tiers = await mapInSlices(assessment.useCases, classifyUseCase);
  const byTopic = evidenceByTopic(assets, assessment.assetIds);
  const controls = applicableControls(framework.controls, assessment, tiers).map((applicable) =>
    assessControl(applicable, assessment, byTopic, files),
  );
  return {
    assessment_id: assessment.id,
    framework_id: framework.id,
    framework_name: framework.name,
    ...complianceScore(controls.map(({ result }) => result)),
    created_at: assessment.createdAt.toISOString(),
    updated_at: assessment.updatedAt.toISOString(),
    org_context: assessment.orgContext,
    roles: assessment.roles,
    asset_ids: assessment.assetIds,
    use_cases: tiers,
    gaps: firstGaps(controls, tiers),
    controls,
    disclaimer: NOT_LEGAL_ADVICE,
  };
}
