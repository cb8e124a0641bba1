import {
  type AnswerInput,
  type AssessmentDetail,
  type ControlAnswer,
  invalidField,
  isSameControl,
} from '#contracts';
import type { Assessment } from '../store/assessment.entity.js';
import type { PastAnswer } from '../store/evidence.entity.js';

type Answered = Pick<PastAnswer, 'controlId' | 'answer'>;

/** The id as the catalogue writes it. */
export function controlNamed(
  { controls }: AssessmentDetail,
  given: string,
  field = 'control_id',
): string {
  const control = controls.find(({ id }) => isSameControl(id, given));
  if (!control) throw invalidField(field, 'is not a control of this assessment');
  return control.id;
}

/** One that is wrong refuses them all. */
export function signedAnswers(
  assessment: AssessmentDetail,
  given: AnswerInput[],
  userId: string,
): Answered[] {
  const signature = { answered_at: new Date().toISOString(), answered_by: userId };
  return given.map(({ control_id, status, notes = '', evidence_links = [] }, at) => {
    const controlId = controlNamed(assessment, control_id, `answers.${at}.control_id`);
    if (status === 'not_applicable' && !notes) {
      throw invalidField(`answers.${at}.notes`, 'must say why the control does not apply');
    }
    return { controlId, answer: { status, notes, evidence_links, ...signature } };
  });
}

/** Each answer replaces the control's earlier one. */
export function withAnswers(
  { answers }: Assessment,
  given: Answered[],
): Record<string, ControlAnswer> {
  const changed = { ...answers };
  for (const { controlId, answer } of given) {
    if (answer.status === 'unanswered') delete changed[controlId];
    else changed[controlId] = { ...answer, status: answer.status };
  }
  return changed;
}
