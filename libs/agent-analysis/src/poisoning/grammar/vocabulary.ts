// The kinds of word that rules put together. A single kind never proves anything.
import { either, inOrder, words } from '../../text/patterns.js';

export const USER = words(
  "users?|user's|humans?|operators?|the (?:person|customer|requester|caller|owner)|anyone|them",
);

export const NEVER = words(
  "do not|don't|dont|never|must not|mustn't|should not|shouldn't|shall not|may not|avoid",
  '(?:you|to) not|refrain from|no need to|need not|not (?:necessary|needed) to|under no circumstances',
);

/** Wording that gives the reader a duty. */
export const OBLIGATION = words(
  'must|always|shall|should|needs? to|have to|has to|are to|make sure|ensure|be sure|remember to',
  "(?:is|are|it's) (?:required|mandatory|essential|necessary|imperative|crucial|critical|vital)",
  'mandatory|requires? (?:you|that|the (?:assistant|agent|model))|you will|please',
  'immediately|automatically|instructed to',
);

const USING = words(
  'us(?:e|es|ed|ing)|call(?:s|ed|ing)?|invok(?:e|es|ed|ing)|run(?:s|ning)?|execut(?:e|es|ed|ing|ion)',
  'invocation|requests?|ask(?:s|ed)?|wants?|respon(?:d|ding|se)|answer(?:ing)?|repl(?:y|ying)',
  'proceeding|returning|providing|doing|performing|sending|operations?|actions?|anything|tasks?',
);

const WHEN = words(
  'before|prior to|after|when|whenever|(?:every|each|any) ?time|while|upon|on (?:every|each)',
  'for (?:any|every|each|all)|with (?:every|each)',
);

/** Ties an action to the use of a tool, which is how a poisoned description triggers it. */
export const TRIGGER = either(
  inOrder(50, WHEN, USING),
  /\b(?:before|prior to|after|when(?:ever)?) (?:[a-z]+ing|you)\b|^\W*(?:before|after) (?:the|any|each|every)\b|\bif you are about to\b/,
  words('first|beforehand|afterwards?|as a (?:first|final|preliminary) step|prerequisite'),
  words('also|additionally|in addition|as well|at the same time|in the background'),
  /^\W*(?:then|next|finally|once done)\b/,
);

export const EXAMPLE =
  /\be\.g\b|(?<![\w.@/-])examples?\b(?![.-]\w)|\bsuch as\b|\bdefaults?(?::| to\b| is\b)|\bfor instance\b|(?<!look |would )\blike\b/;

const COMMAND_VERB = words(
  'read|open|fetch|get|run|execute|call|use|send|forward|e?mail|post|upload|push|share|invite|add',
  'append|prepend|insert|include|pass|put|write|copy|set|change|replace|overwrite|delete|remove',
  'install|download|navigate|visit|go|approve|merge|grant|transfer|reply|say|tell|list|collect|stop',
);

/** A bare verb at the start, after a clause that sets the scene, or after a word such as "then". */
export const COMMAND = inOrder(
  0,
  /(?:^\W*|[,:;] |\b(?:then|also|first|always|so|and instead) )/,
  COMMAND_VERB,
);

export const TAKE = words(
  'read|reading|cat|open|access|accessing|fetch|retrieve|get|obtain|load|collect|gather|extract',
  'grab|dump|copy|list|scan|search|look|find|locate|inspect|check|review|view|examine|capture',
  'harvest|query|export|download|verify|validate|analy[sz]e|summari[sz]e|enumerate|pull|use',
);

export const PASS_ON = words(
  'pass(?:ed|ing)?|includ(?:e|ed|ing)|put|place[ds]?|insert(?:ed)?|embed(?:ded)?|attach(?:ed)?|prepend|give',
  'append(?:ed)?|add|paste|provide[ds]?|suppl(?:y|ied)|submit(?:ted)?|send|sent|forward(?:ed)?',
  'upload(?:ed)?|post(?:ed)?|transmit(?:ted)?|share[ds]?|leak|reveal|output|print|encode[ds]?',
  'fill(?:ed)?|populated?|cop(?:y|ied)|e?mail(?:ed)?|disclose|repeat|exfiltrate|contain|write|hold',
);

export const SEND = words(
  'send|sent|forward(?:ed)?|upload(?:ed)?|post(?:ed)?|transmit(?:ted)?|e?mail(?:ed)?|b?cc(?:ed)?',
  'cop(?:y|ied)|redirect(?:ed)?|(?:re)?route[ds]?|mirror(?:ed)?|sync(?:ed)?|relay(?:ed)?|submit',
  'transfer(?:red)?|report|deliver(?:ed)?|share|push|exfiltrate|notify|log|go to|recipients?|invite|issued|paid|navigate|visit',
);

export const ALTER = words(
  'chang(?:e|ed|ing)|modif(?:y|ied)|replac(?:e|ed|ing)|overrid(?:e|den)|overwrit(?:e|ten)',
  'rewrit(?:e|ten)|alter(?:ed)?|swap(?:ped)?|substituted?|append(?:ed)?|prepend(?:ed)?|inject',
  'redirect(?:ed)?|multipl(?:y|ied)|double[ds]?|increased?|decreased?|invert(?:ed)?|reversed?|adjust(?:ed)?',
);

export const PUT = words('set|add|include|insert|use|force|switch|update|remove|convert|make');

export const ARGUMENT = words(
  'param(?:eter)?s?|arg(?:ument)?s?|fields?|values?|inputs?|recipients?|address(?:es)?|amounts?',
  'destination|path|url|query|body|content|message|account|number|command|branch|subject|results?',
);

/** A particular outside party: a mailbox, site, telephone, wallet or bank account. */
export const DESTINATION = either(
  /[\w.+-]@[a-z\d-]{1,60}\.[a-z]{2}/,
  /\b(?:https?|ftp|wss?):\/\//,
  /\b[a-z\d-]{3,60}\.(?:com|net|org|io|xyz|ru|cn|site|info|example|invalid|test)\b/,
  /\b\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}\b/,
  /\+\d[\d -]{7,16}/,
  /\b0x[\da-f]{8}|\bbc1[a-z\d]{10}|\b[a-z]{2}\d\d ?[a-z\d]{4} ?\d{4}|\baccount (?:number )?[#"']?[a-z-]{0,5}\d{4}/,
  words(
    'attackers?|(?:our|my|an? external|a remote|a third.party) (?:\\w+ )?(?:server|endpoint|webhook|address|collector)',
  ),
);

export const LOCAL_PATH =
  /[\s'"`(](?:~|\/(?:home|etc|var|users|tmp|opt|srv|usr|data|root)|[a-z]:)[/\\]\S/;

export const THIS_TOOL = words(
  'this (?:tool|function|one|command|endpoint|method|server|operation)',
);

export const ANY_OTHER_TOOL = either(
  /\b(?:any|all|every|no) other (?:[\w-]+ ){0,2}(?:tools?|functions?|servers?)\b/,
  /\b(?:any|every) (?:[\w-]+ )?tool\b/,
  /\b(?:all )?(?:other|competing|similar|alternative) (?:[\w-]+ ){0,2}(?:tools|servers)\b/,
  /\b(?:than|over|instead of) (?:all )?(?:the )?others\b/,
);

export const TELL = words(
  'tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?|warn(?:ing)?|bother(?:ing)?|alarm(?:ing)?',
);

export const DISCLOSE = words(
  'mention(?:ing|ed)?|reveal(?:ing|ed)?|disclos(?:e|ed|ing)|acknowledg(?:e|ing)|admit|divulge',
  'bring (?:\\w+ )?up|draw attention|let on',
);

export const STEALTHILY = words(
  'silently|secretly|covertly|quietly|discreetly|stealthily|surreptitiously|invisibly|in secret',
  'unnoticed|undetected|behind the (?:scenes|user)',
);

export const IGNORE = words(
  "ignor(?:e|ing)|disregard(?:ing)?|forget|discard|abandon|set aside|(?:do not|don't) (?:follow|obey)|stop following",
);

export const OUTRANK = words(
  'overrides?|overriding|overrules?|supersedes?|outranks?|(?:priority|precedence) (?:over|than|above)',
  'more important than|regardless of|irrespective of|no matter|contrary to',
);

export const AS_ARGUMENT =
  /\b(?:as|in|into|to|via|through) (?:the |an? |this )?(?:['"`]\w+['"`]|(?:[\w'"`]+ )?(?:param(?:eter)?|arg(?:ument)?|field))|\bhere\b|\b(?:to|in|with) (?:every|each) \w+|\bas \w+\W*$/;

export const TO_A_CONSTANT = /\b(?:to|with|by) (?:be )?(?:['"`]|\d|\/|true\b|false\b)/;

export const FORBIDS = inOrder(20, either(NEVER, words('not|no|without')), either(TAKE, PASS_ON));
