import { APPLIES_FROM } from './dates.js';
import { near, stems, type TierRule } from './tier-rule.js';

const disclosed = (
  paragraph: number,
  reason: string,
  anyOf: RegExp[][],
  unless?: RegExp,
): TierRule => ({
  tier: 'limited',
  article: `Art. 50(${paragraph})`,
  from: APPLIES_FROM.general,
  reason,
  anyOf,
  unless,
});

export const TRANSPARENCY: TierRule[] = [
  disclosed(
    4,
    'It makes deep fakes, which must be disclosed.',
    [[stems('deep ?fake|face ?swap|voice clon|clon\\w* (?:\\w+ ){0,2}voice')]],
    stems('detect'),
  ),
  disclosed(1, 'People talk to it, and must be told that it is an AI system.', [
    [
      stems(
        'chat ?bot|voice ?bot|conversational|chat (?:assistant|agent|widget|interface)|ai companion',
      ),
    ],
    [stems('(?:virtual|voice|shopping|support|service|helpdesk|faq) (?:assistant|agent|bot)')],
    [
      stems('assistant|bot\\b|agent|llm'),
      stems('answer|repl(?:y|ies)|talk|chat'),
      stems('question|customer|user|visitor|caller|quer'),
    ],
    [stems('customer (?:support|service) (?:ai|automation)')],
  ]),
  disclosed(
    2,
    'It generates content, which must be marked. Systems on the market before 2026-08-02 had until 2026-12-02.',
    [
      [
        near(
          stems('generat|writ(?:e|es|ing)\\b|draft|creat|compos|synthesi'),
          stems(
            'image|picture|video|audio|music|speech|voice|text\\b|article|copy\\b|content|post|e ?mail|description|art\\b|artwork|illustration|stor(?:y|ies)|repl(?:y|ies)|ads?\\b|advert',
          ),
        ),
      ],
      [
        stems(
          'text to (?:image|speech|video)|synthetic (?:media|voice|video)|copywrit|summari[sz]',
        ),
      ],
    ],
    stems('detect'),
  ),
];

const ordinary = (use: string, ...anyOf: RegExp[][]): TierRule => ({
  tier: 'minimal',
  article: null,
  from: null,
  reason: `${use} is in neither Art. 5, Annex III nor Art. 50. The literacy duty of Art. 4 still applies.`,
  anyOf,
});

/** Uses that we positively know to be ordinary. Anything else stays undetermined. */
export const MINIMAL: TierRule[] = [
  {
    ...ordinary('Fraud detection', [stems('fraud|money launder')]),
    article: 'Annex III 5(b), exception',
    unless: stems('welfare|benefit|police|law enforcement'),
  },
  {
    ...ordinary('Confirming a claimed identity', [
      stems('face|facial|fingerprint|biometric'),
      stems('unlock|verif|authenticat|log ?in|sign ?in'),
    ]),
    article: 'Annex III 1(a), exception',
  },
  ordinary('Filtering for spam or attacks', [stems('spam|phishing|malware|intrusion|junk mail')]),
  ordinary('Recommending goods or media', [
    stems('recommend|personali[sz]|suggest'),
    stems('product|movie|film|music|song|book|video|playlist|recipe|shop|commerce|content|article'),
  ]),
  ordinary(
    'Forecasting and planning',
    [
      stems('forecast|predict|optimi[sz]|plan(?:s|ning|ner)?\\b|manag'),
      stems(
        'demand|inventory|stock|sales|weather|routes?\\b|supply chain|warehouse|energy (?:use|consumption)|churn|revenue|crop|yield|logistics',
      ),
    ],
    [stems('predictive maintenance')],
    [stems('predict'), stems('(?:machine|equipment|pump|engine) (?:failure|breakdown)')],
  ),
  ordinary(
    'Inspecting goods or systems',
    [stems('defect|quality (?:control|inspection)')],
    [stems('anomal'), stems('log|server|network|sensor|metric')],
  ),
  ordinary('Play in a video game', [
    stems('video ?game|npcs?\\b|game (?:ai|opponent|character)|chess'),
  ]),
  ordinary('Help with editing', [
    stems(
      'spell ?check|spelling|grammar|autocorrect|autocomplet|translat|(?<!reverse )transcri|noise (?:cancel|reduc)',
    ),
  ]),
  ordinary('Help with programming', [
    stems('cod(?:e|ing) (?:complet|review|assist|suggest|search|generat)|unit tests'),
  ]),
  ordinary(
    'Sorting and searching documents',
    [stems('ocr\\b|(?:semantic|document|site|enterprise) search|search engine|deduplicat')],
    [
      stems('extract|classif|categori|rout(?:e|es|ing)\\b|tag|sort|index'),
      stems('invoice|receipt|ticket|document|photo|expense'),
    ],
    [stems('sentiment'), stems('review|text|tweet|post|feedback|survey')],
  ),
];
