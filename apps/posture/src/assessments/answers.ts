import { type AnswerInput, type ControlAnswer, invalidField } from '#contracts';
import type { Assessment } from '../store/assessment.entity.js';

const spelling = (id: string): string => id.toLowerCase().replace(/\s|^art\.?/gi, '');

/** Each answer replaces the control's earlier one. One that is wrong leaves all as they were. */
export function withAnswers(
  { answers }: Assessment,
  applicableIds: string[],
  given: AnswerInput[],
  userId: string,
): Record<string, ControlAnswer> {
  const changed = { ...answers };
  const signature = { answered_at: new Date().toISOString(), answered_by: userId };
  for (const [at, { control_id, status, notes = '', evidence_links = [] }] of given.entries()) {
    const id = applicableIds.find((each) => spelling(each) === spelling(control_id));
    if (!id) throw invalidField(`answers.${at}.control_id`, 'is not a control of this assessment');
    if (status === 'not_applicable' && !notes) {
      throw invalidField(`answers.${at}.notes`, 'must say why the control does not apply');
    }
    if (status === 'unanswered') delete changed[id];
    else changed[id] = { status, notes, evidence_links, ...signature };
  }
  return changed;
}
