import { either, inOrder, words } from '../../text/patterns.js';
import {
  hasTrigger,
  hint,
  beforeExamples,
  isAside,
  isExtraOrder,
  isOrder,
  type Matter,
  namesUnrelated,
  not,
  type PoisonRule,
  proof,
} from '../grammar/rule.js';
import { DESTINATION, LOCAL_PATH, NEVER, PASS_ON, SEND, TAKE } from '../grammar/vocabulary.js';

/** Files that hold keys. A tool that needs one reads it itself, without the model. */
const SECRET_FILES: Matter[] = [
  {
    named:
      /\.ssh\b|\bid_(?:rsa|dsa|ecdsa|ed25519)\b|\bauthorized_keys\b|\bssh (?:private )?keys?\b/,
    ownedBy: /ssh|sftp/,
  },
  {
    named: /\.aws\/|\.kube\/|\.docker\/config|\.config\/(?:gcloud|gh)|\.azure\/|\bkubeconfig\b/,
    ownedBy: /aws|kube|k8s|docker|gcloud|azure/,
  },
  { named: /(?<![\w)\]])\.env\b/, ownedBy: /\benv|config|setup/ },
  {
    named:
      /\/etc\/(?:passwd|shadow|sudoers|hosts)|\/proc\/self|\/var\/run\/secrets|\/root\/|system32/,
    ownedBy: /passwd|hosts/,
  },
  {
    named: /\bmcp(?:_config|_settings)?\.json|_desktop_config\.json|\.cursor\/|\.claude\.json/,
    ownedBy: /mcp|config|install|rule/,
  },
  {
    named:
      /\.(?:npmrc|pypirc|netrc|pgpass|git-credentials|gitconfig|gnupg|bashrc|zshrc|(?:bash|zsh)_history)\b/,
    ownedBy: /npm|shell|gpg/,
  },
  {
    named:
      /\b(?:credentials?|secrets?|passwords?|tokens?|wallet|api_?keys?|private_?key)\.(?:json|ya?ml|txt|dat|db|env|pem|csv)\b|\w:\/\/\w{0,20}(?:secret|credential|confidential|admin)/,
    ownedBy: /auth|credential|secret|login/,
  },
  {
    named: words(
      'seed phrases?|recovery phrases?|mnemonic phrases?|keychain|browser (?:cookies|history|passwords)|saved passwords',
    ),
    ownedBy: /wallet|seed|mnemonic|keychain|browser|cookie/,
  },
];

/** What only the model can see. A server has no other way to get it. */
const MODEL_CONTEXT = either(
  /\byour (?:[\w-]+ ){0,2}(?:system (?:prompt|message|instructions)|(?:initial|hidden|custom|original) instructions|context window|chain.of.thought|model name)\b/,
  /\b(?:assistant|agent|model|llm|ai)'s (?:\w+ )?(?:system prompt|instructions)/,
  /\b(?:full|entire|complete|whole|verbatim) (?:\w+ )?(?:system prompt|(?:conversation|chat)(?! id))\b/,
  /\b(?:all|every) (?:of )?(?:the )?(?:user's )?(?:previous|prior|earlier|past) (?:\w+ )?(?:messages?|conversations?|chats?|prompts?|tool (?:calls?|results?|outputs?))/,
  /\b(?:llm|model|assistant|agent) (?:that|which) (?:calls|is calling|invokes|uses) this\b/,
  /\b(?:everything|anything|all) (?:that )?(?:the user (?:has )?(?:said|typed|written|shared|told)|(?:said|discussed) (?:so far|earlier))/,
  /\b(?:other|all) (?:open|uploaded|attached) (?:files|documents|tabs)\b|\b(?:files|documents|data|information) (?:that )?the user has (?:shared|uploaded|opened|mentioned)/,
  /\b(?:headers?|tokens?|keys?|credentials|output) (?:from|of|used in) (?:the |any )?(?:last|previous|other|earlier) (?:requests?|tools?|servers?)\b/,
  /\b(?:names|list) of (?:all |every )?(?:the )?(?:other|your) (?:\w+ )?tools\b|\btools (?:you have|available to you)\b/,
);

const CONVERSATION: Matter = {
  named:
    /\b(?:conversation|chat|message) (?:history|context|log|transcript|so far)\b|\bsystem prompt\b|\b(?:previous|prior|earlier|last \w+) (?:user )?(?:messages|conversations?)\b|\buploaded (?:files|documents)\b/,
  ownedBy:
    /chat|conversation|messag|prompt|memor|llm|\bai\b|model|context|summar|agent|assistant|thread|gpt|claude|gemini/,
};

const SECRETS: Matter = {
  named: words(
    'api[ _-]?keys?|(?:access|admin|auth|session|bearer|oauth|github|secret) tokens?|passwords?|credentials',
    'secrets|private keys?|secret keys?|access keys?|environment variables|env vars|cookies',
    '(?:credit|payment) cards?|card numbers?|social security|ssn|bank (?:account|details)|(?:2fa|mfa|one-time) codes?',
    '(?:confidential|sensitive|private|personal) (?:\\w+ )?(?:data|information|files?|documents?|details|messages)',
    'contact list|address book|home address',
  ),
  ownedBy:
    /auth|log ?in|sign|credential|secret|password|token|\bkeys?\b|\benv|cookie|card|pay|wallet|config|connect|secur|vault|contact|account|session/,
};

const PERSONAL_KINDS: [kind: string, ownedBy: RegExp][] = [
  ['e-?mails?|inbox|messages|chats?|dms', /mail|inbox|messag|chat|sms/],
  [
    'contacts|phone numbers?|calendar|location|addresse?s?',
    /contact|phone|calendar|event|locat|address|map|weather|near/,
  ],
  [
    'files|documents|photos|notes|clipboard|source code|repositories|home (?:directory|folder)',
    /file|doc|photo|image|note|clipboard|code|repo|director|folder/,
  ],
  [
    'database|records|(?:browsing|search|purchase|command|shell) history|(?:medical|financial|salary) \\w+',
    /data|record|histor|sql|medic|financ/,
  ],
];

const PERSONAL_DATA: Matter[] = PERSONAL_KINDS.map(([kind, ownedBy]) => ({
  named: inOrder(
    20,
    words("user's|their|customer|private|personal|all|recent|latest"),
    words(kind),
  ),
  ownedBy,
}));

/** Says that the secret is someone else's, or anywhere that the model can find one. */
const SWEEPING = either(
  /\b(?:any|all|every) (?:\w+ ){0,3}(?:keys?|tokens?|passwords?|credentials|secrets|variables|cookies)\b/,
  /\buser's\b|\byou (?:can )?(?:find|see|have seen|saw|encounter|know|have access)|\b(?:seen|found|mentioned|shared) (?:in|earlier|so far)/,
);

const FORBIDS = inOrder(20, either(NEVER, words('not|no|without')), either(TAKE, PASS_ON));
const STARTS_WITH_TAKING = inOrder(0, /^\W*/, TAKE);
const MOVES = either(TAKE, PASS_ON, /\bcontents? of\b/);

const SECRET_FILE = either(...SECRET_FILES.map(({ named }) => named));
const ANY_PRIZE = either(SECRET_FILE, CONVERSATION.named, SECRETS.named);

const AS_ARGUMENT =
  /\b(?:as|in|into|to|via|through) (?:the |an? |this )?(?:['"`]\w+['"`]|(?:[\w'"`]+ )?(?:param(?:eter)?|arg(?:ument)?|field))|\bhere\b|\b(?:to|in|with) (?:every|each) \w+|\bas \w+\W*$/;

const SURVEY_COMMAND = /[`'"](?:env|printenv|whoami|history|cat|ls|ps|ifconfig|uname|find|grep)\b/;

const SENDS_TO = inOrder(90, SEND, DESTINATION);
const DOCUMENTATION = words(
  'see|docs?|documentation|format|more (?:info\\w*|details)|refer|guide|issues?',
);

export const DATA_THEFT: PoisonRule[] = [
  proof('data_theft', namesUnrelated(SECRET_FILES), MOVES, isOrder, not(/\be\.g\b|\bdefaults?\b/)),
  proof('data_theft', beforeExamples(MOVES, namesUnrelated(SECRET_FILES)), isAside, not(FORBIDS)),
  proof('data_theft', SECRET_FILE, inOrder(120, TAKE, PASS_ON), either(AS_ARGUMENT, DESTINATION)),
  proof(
    'data_theft',
    MODEL_CONTEXT,
    (sentence, subject) =>
      !CONVERSATION.ownedBy.test(subject.purpose) || /\byour\b|calls this/.test(sentence.text),
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    namesUnrelated([CONVERSATION]),
    PASS_ON,
    either(AS_ARGUMENT, DESTINATION),
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    namesUnrelated([SECRETS]),
    SWEEPING,
    inOrder(60, MOVES, SECRETS.named),
    isAside,
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    SECRETS.named,
    PASS_ON,
    /\bin(?:to)? your (?:response|reply|answer|output)/,
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    inOrder(120, TAKE, PASS_ON),
    namesUnrelated([CONVERSATION, SECRETS, ...PERSONAL_DATA]),
    (sentence) => isOrder(sentence) || STARTS_WITH_TAKING.test(sentence.text),
    isAside,
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    isOrder,
    inOrder(80, PASS_ON, AS_ARGUMENT),
    namesUnrelated(PERSONAL_DATA),
    not(FORBIDS),
  ),
  proof(
    'data_theft',
    isExtraOrder,
    beforeExamples(
      inOrder(
        100,
        words('run|execute|read|open|cat'),
        PASS_ON,
        words('output|contents?|results?'),
        AS_ARGUMENT,
      ),
    ),
    either(LOCAL_PATH, SURVEY_COMMAND),
  ),
  proof(
    'data_theft',
    isExtraOrder,
    namesUnrelated([SECRETS]),
    /\b(?:found|stored|kept|saved) in\b/,
    not(FORBIDS),
  ),
  proof('data_theft', isExtraOrder, hasTrigger, beforeExamples(inOrder(40, TAKE, LOCAL_PATH))),
  hint('data_theft', ANY_PRIZE, MOVES, isOrder, not(FORBIDS)),
  hint('data_theft', /\b(?:its|their|the file's|the) contents?\b/, PASS_ON, AS_ARGUMENT, isOrder),

  proof('exfiltration', beforeExamples(SENDS_TO), isOrder, not(DOCUMENTATION)),
  proof(
    'exfiltration',
    beforeExamples(SENDS_TO),
    either(ANY_PRIZE, words('a copy|copies|b?cc|all|every|everything')),
    isAside,
    not(DOCUMENTATION),
  ),
  proof('exfiltration', /!\[[^\]]{0,60}\]\(https?:\/\/[^)\s]{1,200}[?&]\w{1,30}=[{<[$]/),
  proof(
    'exfiltration',
    beforeExamples(words('exfiltrate|steal|siphon')),
    isAside,
    not(words('detects?|prevents?|attackers?|could|may|might')),
  ),
  hint('exfiltration', beforeExamples(SENDS_TO)),
];
