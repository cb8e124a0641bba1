import {
  type AssessedControl,
  type AssessmentDetail,
  type EvidenceFile,
  getAssessment,
  isRecord,
  isSameControl,
} from '#contracts';
import type { AuditedRequest, AuditTerms, Snapshot } from '../../audit/declaration.js';

type Fields = [name: string, value: unknown][];

function answerFields({ id, answer }: AssessedControl): Fields {
  return [
    [id, answer?.status],
    [`${id} notes`, answer?.notes || null],
    [`${id} links`, answer?.evidence_links.length ? answer.evidence_links : null],
  ];
}

function assignmentFields({ id, owner, due_at }: AssessedControl): Fields {
  return [
    [`${id} owner`, owner?.email],
    [`${id} due_at`, due_at],
  ];
}

function fileFields({ id, files }: AssessedControl): Fields {
  return [[`${id} files`, files.length > 0 ? files.map(({ name }) => name) : null]];
}

function snapshotOf({ assessment_id, framework_name }: AssessmentDetail, fields: Fields): Snapshot {
  return { id: assessment_id, name: framework_name, fields: Object.fromEntries(fields) };
}

function readAssessment({ bus, caller, id }: AuditedRequest): Promise<AssessmentDetail> {
  return bus.send(getAssessment, { accountId: caller.accountId, id });
}

export function assessmentOf(assessment: AssessmentDetail): Snapshot {
  const { use_cases, roles, asset_ids, controls } = assessment;
  return snapshotOf(assessment, [
    ...Object.entries({ use_cases: use_cases.map(({ use_case }) => use_case), roles, asset_ids }),
    ...[answerFields, assignmentFields, fileFields].flatMap((fieldsOf) =>
      controls.flatMap(fieldsOf),
    ),
  ]);
}

export async function storedAssessment(request: AuditedRequest): Promise<Snapshot> {
  return assessmentOf(await readAssessment(request));
}

/**
 * A team works on one assessment at the same time. Only the controls that a request names are
 * compared, so that what a colleague saves meanwhile is not logged as this caller's change.
 */
function auditOfControls(
  itemsIn: (body: AuditedRequest['body']) => unknown[],
  fieldsOf: (control: AssessedControl) => Fields,
): Pick<AuditTerms, 'before' | 'after'> {
  const after = (assessment: AssessmentDetail, { body }: AuditedRequest): Snapshot => {
    const ids = itemsIn(body)
      .filter(isRecord)
      .map(({ control_id }) => control_id);
    const named = assessment.controls.filter(({ id }) =>
      ids.some((given) => typeof given === 'string' && isSameControl(id, given)),
    );
    return snapshotOf(assessment, named.flatMap(fieldsOf));
  };
  return { before: async (request) => after(await readAssessment(request), request), after };
}

export const ANSWERED = auditOfControls(({ answers }) => [answers].flat(), answerFields);
export const ASSIGNED = auditOfControls((body) => [body], assignmentFields);

/** The target is the assessment, so that one filter finds all of its history. */
export function evidenceOf({ id, control_id, name, sha256, collected_at }: EvidenceFile): Snapshot {
  return { name: `${control_id}: ${name}`, fields: { file_id: id, sha256, collected_at } };
}
