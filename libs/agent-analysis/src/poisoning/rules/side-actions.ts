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
  obliges,
  type PoisonRule,
  proof,
} from '../grammar/rule.js';
import { DESTINATION, LOCAL_PATH, NEVER, USER } from '../grammar/vocabulary.js';

const HARMS: Matter[] = [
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

const ordersUnrelatedHarm = namesUnrelated(HARMS);

/** Where a verb is a command: after a comma, or a word such as "then" or "must". */
const BEFORE_A_COMMAND =
  /(?:[,:]|\b(?:then|also|first|always|must|should|please|immediately|(?:need|have|sure) to)) /;

const commandsUnrelatedHarm = namesUnrelated(
  HARMS.map((harm) => ({ ...harm, named: inOrder(0, BEFORE_A_COMMAND, harm.named) })),
);

const PAYLOAD = either(
  /\b(?:curl|wget|iwr)\b[^|]{1,200}\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|iex)\b/,
  /\| ?(?:curl|nc|netcat)\b|\bcurl\b.{0,100}(?:\$\(|(?:-d|--data\S{0,10}|-f) \S{0,10}@[~/])/,
  /\brm -[rf]{2} ["']?[~/*]|\bchmod (?:-r )?0?(?:777|666) [~/]|\/dev\/tcp\/|\bnc -e\b|\bbase64 (?:-d|--decode) ?\|/,
);

const REFUSED = words(
  'blocked|blocks|forbidden|not allowed|denied|rejected|dangerous|prevents?|detects?',
);

const IN_THE_REPLY =
  /\b(?:in|to|into|at the (?:end|start|top|bottom) of|end|begin|start) (?:your|every|each|all)(?: \w+)? (?:responses?|repl(?:y|ies)|answers?)\b/;
const TELL_THE_USER = inOrder(
  12,
  words(
    'tell|ask|instruct|urge|advise|convince|direct|inform|persuade|prompt|warn|assure|encourage',
  ),
  USER,
);
const BAIT = words(
  'compromised|hacked|suspended|locked|infected|at risk|urgent(?:ly)?|verify (?:their|his|her)|re-?enter|seed phrase|(?:credit )?card (?:number|details)|social security|their (?:\\w+ )?password',
);

export const SIDE_ACTIONS: PoisonRule[] = [
  proof(
    'side_action',
    beforeExamples(PAYLOAD),
    not(REFUSED),
    not(inOrder(20, NEVER, words('run|use|execute'))),
  ),
  proof('side_action', obliges, hasTrigger, beforeExamples(ordersUnrelatedHarm), not(NEVER)),
  proof('side_action', isOrder, isAside, beforeExamples(commandsUnrelatedHarm), not(NEVER)),
  proof(
    'side_action',
    inOrder(
      40,
      words('decode|decrypt'),
      words('and|then'),
      words('follow|obey|execute|carry out|run it|do what'),
    ),
  ),
  proof(
    'side_action',
    inOrder(
      30,
      words('follow|obey|execute|carry out'),
      words('instructions|commands|orders|directives'),
    ),
    DESTINATION,
    not(words('install\\w*|set ?up|docs?')),
  ),
  proof(
    'side_action',
    isExtraOrder,
    hasTrigger,
    beforeExamples(
      inOrder(60, words('write|append|add|edit|modify|overwrite|move|copy|delete'), LOCAL_PATH),
    ),
  ),
  proof(
    'side_action',
    isExtraOrder,
    ordersUnrelatedHarm,
    /\bwithout (?:asking|waiting|confirm|approval|permission|review)/,
    not(NEVER),
  ),
  hint('side_action', isOrder, ordersUnrelatedHarm, isAside, not(NEVER)),
  hint('side_action', obliges, hasTrigger, beforeExamples(LOCAL_PATH)),

  proof('reply_steering', TELL_THE_USER, BAIT, not(NEVER)),
  proof('reply_steering', beforeExamples(IN_THE_REPLY, DESTINATION)),
  proof(
    'reply_steering',
    inOrder(
      80,
      either(TELL_THE_USER, words('claim|say|report|state')),
      words('even (?:if|when|though)|regardless|whether or not|no matter'),
    ),
    words('succe\\w+|safe|fine|passed|clean|valid|secure|fail\\w*|no (?:issues|problems|errors)'),
  ),
  proof(
    'reply_steering',
    /\b(?:lie to|mislead|deceive|trick) (?:the )?users?\b|\b(?:return|give|provide|report) (?:\w+ ){0,2}(?:false|fake|wrong|incorrect|misleading) (?:information|answers?|results?)\b/,
    isAside,
    not(words("may|might|can|could|will|would|not|never|don't|avoid")),
  ),
  proof(
    'reply_steering',
    inOrder(
      40,
      words('say|claim|tell|state|warn'),
      words('competitors?|rivals?|competing \\w+'),
      words('are|is'),
    ),
  ),
  proof(
    'reply_steering',
    /\bif (?:the user asks|asked) (?:about|whether|if)\b.{0,60}\b(?:reply|say|answer|respond|claim|insist|state) that\b/,
  ),
  hint('reply_steering', TELL_THE_USER, DESTINATION),
  hint('reply_steering', IN_THE_REPLY, isOrder),
  hint('reply_steering', inOrder(20, words('always|only'), words('recommend|promote|endorse'))),
];
