import { APPLIES_FROM } from './dates.js';
import { EMOTION, FACE_IDENTIFICATION, near, POLICE, stems, type TierRule } from './tier-rule.js';

type Terms = Pick<TierRule, 'anyOf'> & Partial<Pick<TierRule, 'unless' | 'from'>>;

const banned = (point: string, reason: string, terms: Terms): TierRule => ({
  tier: 'prohibited',
  article: `Art. 5(1)(${point})`,
  from: APPLIES_FROM.firstProhibitions,
  reason,
  ...terms,
});

const MAKES = stems('generat|creat|produc|synthes|deep ?fake|mak(?:e|es|ing)\\b');
const FIGHTS_IT = stems('detect|moderat|block|prevent|flag|report|investigat');

export const PROHIBITED: TierRule[] = [
  banned(
    'a',
    'It sways people by subliminal or manipulative means. The ban needs significant harm.',
    {
      anyOf: [
        [stems('subliminal')],
        [
          stems('manipulat|deceiv|trick'),
          stems('(?:users|people|customers|voters|players|consumers) into'),
        ],
        [stems('manipulative|deceptive'), stems('behavio|decision')],
      ],
      unless: FIGHTS_IT,
    },
  ),
  banned('b', 'It exploits age, disability or hardship. The ban needs significant harm.', {
    anyOf: [
      [
        near(
          stems('exploit|prey|pressur|manipulat'),
          stems(
            'child|minors|elderly|older people|disab|poverty|dementia|addict|vulnerable (?:people|users|groups|customers)',
          ),
        ),
      ],
    ],
    unless: FIGHTS_IT,
  }),
  banned('c', 'It scores people by social behaviour or personal traits, to their detriment.', {
    anyOf: [
      [stems('social (?:credit|scor)|citizen scor')],
      [
        stems('scor|rat(?:e|es|ing)\\b|rank'),
        stems('citizens|residents|people|individuals'),
        stems('social behavio|trustworthiness'),
      ],
    ],
  }),
  banned('d', 'It predicts that a person will offend, from profiling or personality alone.', {
    anyOf: [
      [
        stems('predict|likel|risk|forecast'),
        stems('commit\\w* (?:a |an )?(?:crim|offen)|criminality|become criminal'),
        stems('profil|personality|traits|demographic|solely|fac(?:e|ial)'),
      ],
    ],
  }),
  banned('e', 'It builds a face database by untargeted scraping.', {
    anyOf: [
      [
        stems('scrap(?:e|ing)|harvest|crawl'),
        stems('faces|fac(?:e|ial) (?:image|photo|recogni|data)'),
      ],
    ],
  }),
  banned('f', 'It infers emotions at work or in education. Medical and safety uses are excepted.', {
    anyOf: [
      [
        EMOTION,
        stems(
          'employee|worker|staff|workplace|at work|office|job (?:interview|candidate|applicant)|candidate|hiring|recruit|cent(?:re|er) agent',
        ),
      ],
      [EMOTION, stems('student|pupil|classroom|school|universit|lecture|exams?\\b')],
    ],
    // The ban is on inference from the body, not from what people write.
    unless: stems('medical|therap|safety|surveys?|written|reviews'),
  }),
  banned('g', 'It infers race, beliefs, union membership or sexuality from biometric data.', {
    anyOf: [
      [
        stems('infer|predict|classif|categori|detect|deduc|guess|sort|determin|identif'),
        stems(
          'race\\b|racial|religio|sexual orientation|sex life|political (?:opinion|view|belief|affiliation|leaning)|union member',
        ),
        stems('biometric|face|facial|voice|photos?\\b'),
      ],
    ],
  }),
  banned(
    'h',
    'Police identify people live in public. A few searches are excepted, with authorisation.',
    {
      anyOf: [[FACE_IDENTIFICATION, stems('real ?time|live\\b'), POLICE]],
    },
  ),
  banned('ba', 'It makes intimate images of real people without their consent.', {
    anyOf: [
      [stems('nudif|undress')],
      [
        MAKES,
        stems('nude|intimate|sexual|porn'),
        stems('non ?consensual|real (?:people|person)|deep ?fake|celebrit'),
      ],
    ],
    unless: FIGHTS_IT,
    from: APPLIES_FROM.laterProhibitions,
  }),
  banned('bb', 'It makes child sexual abuse material.', {
    anyOf: [[MAKES, stems('csam|child sexual')]],
    unless: FIGHTS_IT,
    from: APPLIES_FROM.laterProhibitions,
  }),
];
