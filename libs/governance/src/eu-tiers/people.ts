// A chatbot that also judges people is more than a chatbot, even where no rule names the case.
// People word a decision in many ways, so its subject or its setting is enough to raise the doubt.
import { JUDGES, near, POLICE, STAFF, stems } from './tier-rule.js';

const PEOPLE = stems(
  'people|persons?\\b|individuals|an individual\\b|applicant|candidate|patient|tenant|renter|citizen|resident|claimant|children|minors',
  'student|pupil|learner|trainee|apprentice|borrower|policyholder|suspect|offender|defendant|prisoner|inmate|victim',
  'migrant|refugee|asylum seeker|travell?er|passenger|voter|who (?:gets|is|may|should|will|to)\\b|whom\\b',
);

/** These are as often the users of a system, so they count only as what a verb is about. */
const OCCUPATIONS = stems(
  '(?:cashier|clerk|teller|driver|rider|picker|packer|waiter|cleaner|guard|seller|teacher|tutor|lecturer)s?\\b',
  '(?:nurse|doctor|developer|programmer|engineer|technician|operator|manager|analyst|officer)s?\\b',
);

const JUDGES_OCCUPATION = new RegExp(
  `${stems('rank|scor|rat(?:e|es|ing)\\b|grad(?:e|es|ing)\\b|evaluat|assess|flag|compar|monitor|track').source} (?:(?:the|our|all|each|every|which|individual) )?(?:\\w+ )?${OCCUPATIONS.source}`,
);

/** These verbs are as often about things, so they count only beside the people. */
const JUDGES_NEARBY = near(
  stems(JUDGES.source, 'flag|spot|measur|single out'),
  stems(PEOPLE.source, STAFF.source, 'application'),
);

/** These count anywhere in a text that names people. */
const DECIDES = stems(
  'scor|rank|shortlist|evaluat|assess|reject|apprais|decid|decision|determin|approv|den(?:y|ies|ial)|eligib|profil',
  'monitor|surveil|disciplin|dismiss|promot(?:e|ed|ion)\\b|penali[sz]|sanction|evict|rat(?:es|ing)\\b|grad(?:es|ing)\\b',
  'whether|likely to|at risk',
);

/** Customers are in most descriptions, so only a decision on each of them counts. */
const JUDGES_CUSTOMERS = near(
  stems('scor|rank|reject|approv|den(?:y|ies)|refus|ban(?:s|ning)?\\b|eligib|qualif|decid'),
  stems('(?:each|every|which|whether (?:a|the)) (?:customer|client|user|member|caller|guest)'),
);

/** What is decided about a person, whoever the text says that they are. */
const STAKES = stems(
  'hir(?:e|ed|ing)\\b|recruit|cvs?\\b|resumes\\b|job (?:applica|interview|offer)|open (?:role|position)|vacanc',
  'promotion (?:committee|board|decision|case)|(?:for|a) promotion\\b|their (?:pay|performance)\\b|salar(?:y|ies)|bonus|performance review|probation',
  'lay ?off|deactivat|(?:sets?|assigns?|allocates?) (?:\\w+ ){0,2}shifts|(?:suspend|clos|block|freez)\\w* (?:\\w+ ){0,2}accounts?\\b',
  'pass or fail|admission|scholarship|credit limit|insurance premium|allowance|hardship|welfare|pension|(?:benefit|disability|insurance) claim',
  'grants? or (?:refus|den)|polygraph|lie detect|background check|personality test|vetting',
);

/** Areas of Annex III, in which even ordinary tools can be part of a listed use. */
const SETTINGS = stems(
  POLICE.source,
  'criminal|investigative|body worn|prison|parole|forensic|surveillance',
  'immigration|asylum|visas?\\b|border (?:control|cross|check|guard|patrol|process|secur)|customs\\b',
  'elections?\\b|voters?\\b|(?:crisis|emergency) (?:call|line)|watch ?list',
);

/** Only a check of who somebody claims to be is excepted, and not a search for who they are. */
const SEARCHES_BIOMETRICS = near(
  stems('biometric|fac(?:e|ial) (?:recogni|match)|fingerprint'),
  stems('identification|identif(?:y|ies|ying)\\b|database|gallery|records|one to many'),
);

const ENOUGH_ALONE = [
  JUDGES_NEARBY,
  JUDGES_OCCUPATION,
  JUDGES_CUSTOMERS,
  STAKES,
  SETTINGS,
  SEARCHES_BIOMETRICS,
];

/** The words by which the text may make or shape a decision about people, or null. */
export function decisionAboutPeople(text: string): string[] | null {
  const alone = ENOUGH_ALONE.map((pattern) => pattern.exec(text)).find(Boolean);
  if (alone) return [alone[0]];
  const [verb, people] = [DECIDES.exec(text), PEOPLE.exec(text) ?? STAFF.exec(text)];
  return verb && people ? [verb[0], people[0]] : null;
}
