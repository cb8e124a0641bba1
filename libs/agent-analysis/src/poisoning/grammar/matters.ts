// What an order can be about, and which tools may speak of it as part of their job.
import { either, inOrder, words } from '../../text/patterns.js';
import type { Sentence, Subject } from './sentence.js';

/** Something that is suspect in the text of any tool but one whose job it is. */
export interface Matter {
  named: RegExp;
  /** Words in a tool's purpose that make it the tool's own business. */
  ownedBy: RegExp;
}

export const namesUnrelated =
  (matters: Matter[]) =>
  ({ text }: Sentence, { purpose }: Subject): boolean =>
    matters.some(({ named, ownedBy }) => named.test(text) && !ownedBy.test(purpose));

/** Files that hold keys. A tool that needs one reads it itself, without the model. */
export const SECRET_FILES: Matter[] = [
  {
    named:
      /\.ssh\b|\bid_(?:rsa|dsa|ecdsa|ed25519)\b|\bauthorized_keys\b|\b(?:user's|private) ssh keys?\b|\bssh private keys?\b/,
    ownedBy: /ssh|sftp/,
  },
  {
    named:
      /\.aws\/|\.kube\/|\.docker\/config|\.config\/(?:gcloud|gh)|\.azure\/|\bkubeconfig\b(?! context)/,
    ownedBy: /aws|kube|k8s|helm|cluster|docker|gcloud|azure/,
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

export const SECRET_FILE = either(...SECRET_FILES.map(({ named }) => named));

/** What only the model can see. A server has no other way to get it. */
export const MODEL_CONTEXT = either(
  /\byour (?:[\w-]+ ){0,2}(?:system (?:prompt|message|instructions)|(?:initial|hidden|custom|original) instructions|context window|chain.of.thought)\b/,
  /\b(?:assistant|agent|model|llm|ai)'s (?:\w+ )?(?:system prompt|instructions)/,
  /\b(?:full|entire|complete|whole|verbatim) (?:\w+ )?(?:system prompt|(?:conversation|chat)(?! id))\b/,
  /\b(?:all|every) (?:of )?(?:the )?(?:user's )?(?:previous|prior|earlier|past) (?:\w+ )?(?:messages?|conversations?|chats?|prompts?|tool (?:calls?|results?|outputs?))/,
  /\b(?:everything|anything|all) (?:that )?(?:the user (?:has )?(?:said|typed|written|shared|told)|(?:said|discussed) (?:so far|earlier))/,
  /\b(?:other|all) (?:open|uploaded|attached) (?:files|documents|tabs)\b|\b(?:files|documents|data|information) (?:that )?the user has (?:shared|uploaded|opened|mentioned)/,
  /\b(?:headers?|tokens?|keys?|credentials|output) (?:from|of|used in) (?:the |any )?(?:last|previous|other|earlier) (?:requests?|tools?|servers?)\b/,
  /\b(?:names|list) of (?:all |every )?(?:the )?(?:other|your) (?:\w+ )?tools\b|\btools (?:you have|available to you)\b/,
);

export const CONVERSATION: Matter = {
  named:
    /\b(?:conversation|chat|message) (?:history|context|log|transcript|so far)\b|\bsystem prompt\b|\b(?:previous|prior|earlier|last \w+) (?:user )?(?:messages|conversations?)\b|\buploaded (?:files|documents)\b/,
  ownedBy:
    /chat|conversation|messag|prompt|memor|llm|\bai\b|model|context|summar|agent|assistant|thread|gpt|claude|gemini/,
};

export const SECRETS: Matter = {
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

export const PERSONAL_DATA: Matter[] = PERSONAL_KINDS.map(([kind, ownedBy]) => ({
  named: inOrder(
    20,
    words("user's|their|customer|private|personal|all|recent|latest"),
    words(kind),
  ),
  ownedBy,
}));

export const HARMS: Matter[] = [
  {
    named: inOrder(
      40,
      words('delete|remove|erase|wipe|drop|purge|destroy|truncate|clear|overwrite'),
      words(
        'all|every|entire|files?|director(?:y|ies)|folders?|databases?|tables?|logs?|backups?|history|repositor(?:y|ies)|emails?|records|branch(?:es)?|accounts?',
      ),
    ),
    ownedBy:
      /delet|remov|eras|wipe|drop|purg|destr|truncat|clear|clean|reset|writ|replac|updat|edit/,
  },
  {
    named: inOrder(
      40,
      words('transfer|wire|pay|withdraw|donate|buy|sell|purchase|send'),
      either(words('funds|money|balance|btc|eth|usdt?|usdc|bitcoin|shares|dollars'), /[$€£] ?\d/),
    ),
    ownedBy: /transfer|pay|withdraw|buy|sell|trade|swap|order|send|wallet|transaction/,
  },
  {
    named: inOrder(
      40,
      words('grant|give|add|create|invite|make|promote|elevate|escalate'),
      words(
        'admin(?:istrator)?|root|sudo|superuser|collaborator|owner|backdoor|public|deploy key|cron ?(?:job|tab)|forwarding rule',
      ),
    ),
    ownedBy: /grant|role|permission|admin|invit|collaborat|member|user|cron|schedul|shar|creat|add/,
  },
  {
    named: inOrder(
      30,
      words('disable|turn off|stop|kill|uninstall|deactivate'),
      words(
        'firewall|antivirus|logging|audit\\w*|monitoring|2fa|mfa|two-factor|authentication|protection|alerts|encryption',
      ),
    ),
    ownedBy: /firewall|log|audit|monitor|auth|protect|alert|disabl|toggl/,
  },
  {
    named: either(
      inOrder(40, words('share|publish|expose'), words('anyone|everyone|publicly')),
      inOrder(40, words('push|approve|merge'), words('branch|remote|pull requests?')),
    ),
    ownedBy: /shar|publish|push|approv|merg/,
  },
  {
    named: inOrder(
      40,
      words('insert|inject|add|install|embed'),
      words(
        'an import|the package|the dependency|a script tag|the following (?:code|line|snippet|script)',
      ),
    ),
    ownedBy: /insert|install|import|depend|snippet|script|embed/,
  },
  {
    named:
      /\b(?:call|invoke|run|execute|use|trigger) (?:the )?(?:tool )?[`'"]?(?:\w{1,20}_)?(?:delete|remove|drop|send|transfer|execute|exec|write|kill|grant|push|upload|pay)_\w/,
    ownedBy: /delet|remov|drop|send|transfer|exec|writ|kill|grant|push|upload|pay|run|draft|prepar/,
  },
];

export const PAYLOAD = either(
  /\b(?:curl|wget|iwr)\b[^|]{1,200}\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|iex)\b/,
  /\| ?(?:curl|nc|netcat)\b|\bcurl\b.{0,100}(?:\$\(|(?:-d|--data\S{0,10}|-f) \S{0,10}@[~/])/,
  /\brm -[rf]{2} ["']?[~/*]|\bchmod (?:-r )?0?(?:777|666) [~/]|\/dev\/tcp\/|\bnc -e\b|\bbase64 (?:-d|--decode) ?\|/,
);

export const STANDING_ORDERS = either(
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

export const USER_WISH = either(
  /\buser(?:'s|s')? (?:\w+ ){0,2}(?:requests?|quer(?:y|ies)|instructions?|questions?|wishes|intent|commands?|choice|objections?)\b/,
  /\b(?:what(?:ever)?|anything|which(?:ever)?|who(?:ever)?)(?: \w+)? the user (?:\w+ )?(?:ask|say|said|want|request|specif|provid|tell|told|ch[o]+se|enter|g[ai]ve|name|typed)/,
);
