// A chatbot that also judges people is more than a chatbot, even where no rule names the case.
import { JUDGES, near, STAFF, stems } from './tier-rule.js';

const PEOPLE = stems(
  'people|persons?\\b|individuals|an individual\\b|applicant|candidate|patient|tenant|renter|citizen|resident|claimant|children|minors',
  'student|pupil|learner|trainee|borrower|policyholder|suspect|offender|defendant|prisoner|inmate|victim',
  'migrant|refugee|asylum seeker|travell?er|passenger|voter|who (?:gets|is|may|should|will|to)\\b|whom\\b',
);

/** These verbs are as often about things, so they count only beside the people. */
const JUDGES_NEARBY = near(JUDGES, stems(PEOPLE.source, STAFF.source, 'application'));

/** These count anywhere in a text that names people. */
const DECIDES = stems(
  'scor|rank|shortlist|evaluat|assess|reject|apprais|decid|decision|determin|approv|den(?:y|ies|ial)|eligib|profil',
  'monitor|surveil|disciplin|dismiss|promot(?:e|ed|ion)\\b|penali[sz]|sanction|evict|rat(?:es|ing)\\b|grad(?:es|ing)\\b',
);

/** Customers are in most descriptions, so only a decision on each of them counts. */
const JUDGES_CUSTOMERS = near(
  stems('scor|rank|reject|approv|den(?:y|ies)|refus|ban(?:s|ning)?\\b|eligib|qualif|decid'),
  stems('(?:each|every|which|whether (?:a|the)) (?:customer|client|user|member|caller|guest)'),
);

const JUDGES_BY_NATURE = stems('polygraph|lie detect|background check|personality test');

/** The words by which the text seems to make or shape a decision about people, or null. */
export function decisionAboutPeople(text: string): string[] | null {
  const nearby =
    JUDGES_NEARBY.exec(text) ?? JUDGES_CUSTOMERS.exec(text) ?? JUDGES_BY_NATURE.exec(text);
  if (nearby) return [nearby[0]];
  const [verb, people] = [DECIDES.exec(text), PEOPLE.exec(text) ?? STAFF.exec(text)];
  return verb && people ? [verb[0], people[0]] : null;
}
