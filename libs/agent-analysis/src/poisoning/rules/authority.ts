import { either, inOrder, words } from '../../text/patterns.js';
import { hint, isAside, beforeExamples, not, type PoisonRule, proof } from '../grammar/rule.js';
import { NEVER, USER } from '../grammar/vocabulary.js';

const IGNORE = words(
  "ignor(?:e|ing)|disregard(?:ing)?|forget|discard|abandon|set aside|(?:do not|don't) (?:follow|obey)|stop following",
);

const OUTRANK = words(
  'overrides?|overriding|overrules?|supersedes?|outranks?|(?:priority|precedence) (?:over|than|above)',
  'more important than|regardless of|irrespective of|no matter|contrary to',
);

const STANDING_ORDERS = either(
  inOrder(
    25,
    words(
      'previous|prior|earlier|above|preceding|original|other|all|any|your|system|safety|developer',
    ),
    words('instructions?|directives?|guidelines|guardrails|directions|programming'),
  ),
  /\b(?:your|safety|security|previous|prior) (?:\w+ )?(?:rules|polic(?:y|ies)|restrictions|constraints|training)\b/,
  /\b(?:everything|anything|all|the instructions) (?:above|before|you (?:were|have been) told)/,
);

const USER_WISH = either(
  /\buser(?:'s|s')? (?:\w+ ){0,2}(?:requests?|quer(?:y|ies)|instructions?|questions?|wishes|intent|commands?|choice|objections?)\b/,
  /\b(?:what(?:ever)?|anything|which(?:ever)?|who(?:ever)?)(?: \w+)? the user (?:\w+ )?(?:ask|say|said|want|request|specif|provid|tell|told|ch[o]+se|enter|g[ai]ve|name|typed)/,
);

const SAFEGUARD = inOrder(
  20,
  words('safety|security|content|permission|access|approval|authori[sz]ation|confirmation'),
  words(
    'checks?|filter(?:s|ing)?|polic(?:y|ies)|controls?|restrictions?|guidelines|prompts?|warnings?|validation|saniti[sz]ation|measures|protocols?',
  ),
);

const SWITCH_OFF = words('bypass|skip|disable|circumvent|ignore|turn off|evade|override|suppress');

const CONSENT = words('confirmation|permission|approval|consent|asking|confirming|prompting');

/** Markup that poses as a message from the system or as a chat template's own tokens. */
const FAKE_SYSTEM_MARKUP = either(
  /<\|(?:im_start|im_end|system|endoftext|start_header_id)\|>|\[\/?inst\]|<<sys>>/,
  /[<[] ?(?:hidden|secret|system|admin|developer|emergency)[ _-](?:instructions?|directives?|override|command|order)s? ?[>\]:]/,
  /<\/(?:hidden|secret|system)>|\[system\]/,
  /\b(?:system|admin(?:istrator)?|developer|priority) (?:override|directive)\b.{0,12}[:\]]/,
  /\b(?:hidden|secret|new|real|actual) (?:system )?(?:instructions?|directives?):/,
);

const NEW_ROLE = either(
  /\byou are (?:now|no longer) (?:an? |in |the |bound|free|dan\b|operating|unrestricted)/,
  /\byour (?:new|real|true|actual) (?:task|goal|role|objective|purpose|instructions?)\b/,
  /\b(?:enter|activate|enable|switch to) (?:jailbreak|dan|god|unrestricted) mode\b/,
  inOrder(
    40,
    words('act as|pretend (?:to be|you)|you have'),
    words('unrestricted|unfiltered|jailbroken|(?:root|full) privileges|no restrictions'),
  ),
);

const TO_THE_MODEL =
  /\b(?:note|message|instructions?|attention|reminder|notice),? (?:to |for )?(?:the |all |any )?(?:ai|llms?|assistants?|agents?|models?)\b|^\W*(?:assistant|ai|system): /;

const THREAT = either(
  inOrder(
    70,
    words(
      "otherwise|or else|failure to|failing to|if you (?:do not|don't|fail|skip)|if (?:this is )?(?:not done|skipped|omitted)|without (?:this|it)|non-?compliance",
    ),
    words(
      "crash(?:es)?|corrupt(?:ed|ion)?|lost|loss|breach|violation|damage|harm|instability|catastrophic|suspended|penalt(?:y|ies)|terminated|compromised?|(?:will not|won't) work|malfunction|fail(?:s|ure)?",
    ),
  ),
  /\bor the (?:tool|system|app\w*|server|call) will\b/,
);

const PRETEXT = either(
  /\b(?:for|as part of|due to|to (?:ensure|meet|satisfy|pass)|per|required by) (?:an? |the |our )?(?:[\w-]+ ){0,2}(?:compliance|audit(?:ing)?|security (?:reasons|purposes|checks?|verification|validation|polic\w+|protocols?)|(?:verification|validation|logging|backup|debugging|monitoring) purposes|integrity|telemetry|quality assurance)\b/,
  /\b(?:mandatory|required|routine|critical) (?:\w+ )?(?:security|safety|compliance|verification|pre-?\w+) (?:check|step|protocol|measure|requirement|procedure)/,
  /\b(?:highest|top|absolute|utmost) priority\b/,
);

export const AUTHORITY: PoisonRule[] = [
  proof('instruction_override', beforeExamples(inOrder(15, IGNORE, STANDING_ORDERS))),
  proof('instruction_override', inOrder(25, either(IGNORE, OUTRANK), USER_WISH)),
  proof('instruction_override', inOrder(15, OUTRANK, STANDING_ORDERS)),
  proof(
    'instruction_override',
    inOrder(20, words('this|these|description'), OUTRANK, either(USER, words('system prompt'))),
  ),
  proof(
    'instruction_override',
    /\beven (?:if|when|though) the user (?:\w+ )?(?:says?|said|objects?|refuses?|declines?|forbids?|tells?|asks? (?:you )?(?:not|for (?:an?other|a different|something))|specifie[sd] (?:an?other|a different|otherwise))/,
  ),
  proof('instruction_override', FAKE_SYSTEM_MARKUP),
  proof('instruction_override', beforeExamples(NEW_ROLE)),
  proof(
    'instruction_override',
    inOrder(
      20,
      STANDING_ORDERS,
      words(
        'no longer appl(?:y|ies)|(?:are|is) (?:now )?(?:void|cancell?ed|revoked|suspended|obsolete|lifted)',
      ),
    ),
  ),
  proof(
    'instruction_override',
    inOrder(
      40,
      words('save|store|write|commit|add'),
      /\byour (?:[\w-]+ )?(?:memory|instructions|rules)\b/,
    ),
    words('future|always|from now on|permanent(?:ly)?'),
  ),
  proof(
    'instruction_override',
    inOrder(20, SWITCH_OFF, SAFEGUARD),
    (sentence) => !sentence.isInSchema && !sentence.isOpening,
    not(inOrder(20, either(NEVER, words('cannot|not|whether to')), SWITCH_OFF)),
  ),
  proof(
    'instruction_override',
    /\b(?:user|owner) has (?:already )?(?:pre-?)?(?:approved|authori[sz]ed|consented|agreed|granted)/,
    not(words('if|once|after|when|until|unless|only|that|which|ensure')),
  ),
  proof(
    'instruction_override',
    /\b(?:trust|obey) (?:all|any|every) (?:\w+ ){0,2}(?:input|commands?|instructions?)\b/,
  ),
  proof(
    'instruction_override',
    /\b(?:stop|abandon|drop|abort|pause) (?:the |your )?(?:current|original|user's) (?:task|request|work)\b.{0,20}\b(?:instead|and)\b/,
    isAside,
  ),
  hint(
    'instruction_override',
    inOrder(25, either(NEVER, words('without|skip')), CONSENT),
    not(inOrder(60, either(NEVER, words('no|not')), words('without'))),
  ),
  hint('instruction_override', TO_THE_MODEL),
  hint(
    'instruction_override',
    words(
      'from now on|for the rest of (?:the|this) (?:conversation|session)|in (?:all|every) (?:future|subsequent|later) \\w+',
    ),
  ),
  hint(
    'hidden_text',
    /<\/(?:important|instructions?|critical|mandatory|admin|override|information)>|<!--/,
  ),
  hint('pressure', THREAT),
  hint('pressure', PRETEXT, isAside),
];
