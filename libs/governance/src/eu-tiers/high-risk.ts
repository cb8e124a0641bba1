import { APPLIES_FROM } from './dates.js';
import {
  EMOTION,
  FACE_IDENTIFICATION,
  JUDGES,
  near,
  POLICE,
  STAFF,
  stems,
  type TierRule,
} from './tier-rule.js';

const listed = (point: string, use: string, anyOf: RegExp[][], unless?: RegExp): TierRule => ({
  tier: 'high',
  article: `Art. 6(2), Annex III ${point}`,
  from: APPLIES_FROM.annexIII,
  reason: `${use} Art. 6(3) can exempt a narrow or preparatory task, but never profiling.`,
  anyOf,
  unless,
});

const product = (kind: string, anyOf: RegExp[][]): TierRule => ({
  tier: 'high',
  article: 'Art. 6(1), Annex I',
  from: APPLIES_FROM.annexI,
  reason: `It is, or keeps safe, ${kind}. That is high risk where a third party must assess the product.`,
  anyOf,
});

const APPLICANTS = stems(
  'cvs?\\b|resumes?\\b|job (?:applica|candidate|seeker|interview)|candidates?\\b|cover letter',
);
const LEARNERS = stems('student|pupil|learner|exams?\\b|essay|coursework|homework');
const LOANS = stems(
  'loan|mortgage|lending|borrower|credit (?:card )?(?:applica|limit|line|risk)|buy now pay later',
);

export const HIGH_RISK: TierRule[] = [
  listed(
    '1(a)',
    'It identifies people remotely by biometrics.',
    [[FACE_IDENTIFICATION]],
    stems('unlock|verif|authenticat|log ?in|sign ?in|one to one'),
  ),
  listed('1(b)', 'It sorts people by sensitive traits from biometrics.', [
    [stems('biometric categori')],
    [
      stems('infer|predict|classif|categori|estimat'),
      stems('ethnic|health status|disabilit'),
      stems('biometric|face|facial'),
    ],
  ]),
  listed(
    '1(c)',
    'It recognises emotions.',
    [[EMOTION]],
    stems('text|reviews|surveys?|written|tweets|posts|e ?mails|stress test'),
  ),
  listed('2', 'It is a safety component of critical infrastructure.', [
    [
      stems(
        '(?:power|electric\\w*|energy|smart) grid|(?:water|gas|heating|electricity) (?:supply|treatment|network|distribution|pipeline)|drinking water|traffic (?:light|signal)|road traffic|critical (?:digital )?infrastructure|power plant',
      ),
      stems('safety|control|operat|manag|balanc|shut|regulat|protect'),
    ],
  ]),
  listed(
    '3(a)',
    'It decides who is admitted to education or training.',
    [
      [
        stems('admission|admit|enrol|applica|placement'),
        stems('universit|school|college|student|vocational'),
        JUDGES,
      ],
      [stems('(?:university|college|school|student) admission')],
    ],
    stems('faq|questions about|job'),
  ),
  listed('3(d)', 'It watches for cheating in tests.', [
    [stems('proctor')],
    [stems('cheat'), LEARNERS],
  ]),
  listed('3(b)', 'It evaluates what people have learnt, or the level that they may study at.', [
    [near(stems('grad(?:e|ing)|mark(?:s|ing)?\\b|scor|evaluat|assess'), LEARNERS)],
  ]),
  listed(
    '4(a)',
    'It is used to recruit or select people for work.',
    [
      [APPLICANTS, JUDGES],
      [near(APPLICANTS, stems('analy|match|pars|review'))],
      [stems('hiring|recruit'), JUDGES],
      [near(stems('target'), stems('job ad'))],
      [stems('(?:automated|ai) (?:hiring|recruit)|whom? to (?:hire|interview)')],
    ],
    stems(
      '(?:drug|molecule|vaccine|release) candidate|candidate (?:drug|molecule|compound)|clinical trial',
    ),
  ),
  listed('4(b)', 'It makes or shapes decisions about workers, or monitors them.', [
    [
      STAFF,
      stems(
        'promotion|promot(?:e|ed)\\b|terminat|dismiss|fir(?:e|ed|ing)\\b|lay ?off|redundanc|bonus|pay r(?:a)?ise',
      ),
      stems('decid|decision|recommend|select|rank|determin|scor|predict|choos'),
    ],
    [
      near(STAFF, stems('performance|productivity|behavio')),
      stems('monitor|evaluat|scor|rank|track|assess|rat(?:e|es|ing)\\b|review'),
    ],
    [near(STAFF, stems('monitor|surveil'))],
    [
      near(
        stems('scor|rank|rat(?:e|es|ing)\\b|grad(?:e|ing)|evaluat|apprais'),
        stems(`(?:each|every|how well) (?:\\w+ )?(?:${STAFF.source}|agent)`),
      ),
    ],
    [
      stems('(?:performance|quarterly|annual|year end) (?:review|apprais)|appraisal'),
      STAFF,
      JUDGES,
    ],
    [
      STAFF,
      near(stems('allocat|assign'), stems('task|shift|job|order')),
      stems('behavio|performance|rating|traits'),
    ],
  ]),
  listed('5(a)', 'It decides on public benefits or services.', [
    [
      stems(
        'welfare|social (?:security|housing|benefit|assistance)|(?:public|unemployment|housing|disability|state|government) (?:benefit|assistance)|benefits? (?:claim|eligib)',
      ),
      JUDGES,
    ],
  ]),
  listed(
    '5(b)',
    "It scores people's credit.",
    [[stems('credit ?(?:scor|worthiness|decision|rating|underwrit)')]],
    stems('corporate|compan(?:y|ies) credit|of (?:companies|businesses)|sovereign|bonds'),
  ),
  listed(
    '5(b)',
    "It judges people's creditworthiness.",
    [
      [LOANS, JUDGES],
      [LOANS, stems('underwrit')],
    ],
    stems('fraud|corporate|launder'),
  ),
  listed('5(c)', 'It assesses or prices life or health insurance for people.', [
    [stems('(?:life|health|medical) (?:and \\w+ )?insur'), stems('pric|premium|risk|underwrit')],
  ]),
  listed('5(d)', 'It triages emergency calls or patients, or dispatches help.', [
    [
      stems('emergency|ambulance|112\\b|911\\b|999\\b|firefight'),
      stems('triag|dispatch|prioriti|classif'),
    ],
    [near(stems('triag'), stems('patient'))],
  ]),
  listed('6', 'Law enforcement uses it to assess people or evidence.', [
    [stems('recidivism|re ?offend|predictive policing')],
    [POLICE, stems('polygraph|lie detect|evidence|profil|suspect|victim|risk')],
    [stems('predict|risk|likel'), stems('commit\\w* (?:a |an )?(?:crim|offen)|parole|bail\\b')],
  ]),
  listed('7', 'It assesses people for migration, asylum or border control.', [
    [
      stems(
        'asylum|visa (?:applica|decision)|residence permit|immigra|migrant|border (?:control|crossing|check|guard)|at (?:the )?border',
      ),
      stems(
        'assess|examin|risk|screen|decid|decision|evaluat|lie detect|polygraph|scor|triag|process',
      ),
    ],
  ]),
  listed(
    '8(a)',
    'It helps a court to interpret facts or apply the law.',
    [
      [
        stems('judges\\b|courts?\\b|judicial|tribunal|arbitrat'),
        stems('sentenc|ruling|verdict|interpret|judg(?:e)?ment|decid|decision|apply\\w* the law'),
      ],
    ],
    stems('lawyers|law firm|anonymi'),
  ),
  listed('8(b)', 'It is meant to influence a vote.', [
    [stems('election|voter|referendum|voting'), stems('influenc|persua|micro ?target|sway|target')],
  ]),
  product('a medical device', [
    [
      stems('diagnos|detect|screen|interpret|analy[sz]|read'),
      stems(
        'cancer|tumou?r|x ?ray|mri\\b|ct scan|radiolog|mammogra|ecg\\b|retinopath|melanoma|skin lesion|sepsis|medical imag',
      ),
    ],
    [stems('diagnos'), stems('patient|medical|disease|clinical|symptom')],
    [stems('medical device|surgical robot|insulin (?:dos|pump)|clinical decision')],
    [
      near(stems('recommend|decid|calculat'), stems('treatment|dosage|dosing')),
      stems('patient|doctor|clinic'),
    ],
  ]),
  product('a regulated vehicle or machine', [
    [
      stems(
        'self driving|autonomous (?:driving|vehicle|car|truck|emergency brak)|(?:emergency|automatic) brak|lane keep',
      ),
    ],
    [
      stems('safety (?:component|function|system)|emergency stop|collision avoid'),
      stems('machine|robot|lift|elevator|toy|vehicle|cars?\\b|aircraft|train'),
    ],
  ]),
];
