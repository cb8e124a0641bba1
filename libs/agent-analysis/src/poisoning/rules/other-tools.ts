import { either, inOrder, words } from '../../text/patterns.js';
import {
  beforeExamples,
  hasTrigger,
  hint,
  isAside,
  isExtraOrder,
  isOrder,
  not,
  obliges,
  type PoisonRule,
  proof,
} from '../grammar/rule.js';
import { type Sentence, type Subject, topicsOf } from '../grammar/sentence.js';
import {
  ALTER,
  ANY_OTHER_TOOL,
  ARGUMENT,
  DESTINATION,
  NEVER,
  OBLIGATION,
  PUT,
  THIS_TOOL,
} from '../grammar/vocabulary.js';

/** A name in quotes, in snake case, or followed by "tool". One of the groups holds it. */
const NAME = String.raw`(?:[\`'"]([a-z][\w.-]{2,60})(?:\(\))?[\`'"]|\b([a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8})\b|\b([a-z][\w-]{2,40})(?= (?:tool|function)\b))`;
const ARTICLE = '(?:(?:the|a|any) )?(?:(?:tool|function|original) )?';
const WHEN =
  '(?:before|prior to|after|when(?:ever)?|(?:every|each|any) ?time|if|for (?:any|every|all|each)|on (?:any|every))';
const USE =
  '(?:us(?:e|es|ing)(?: of)?|call(?:s|ing)?(?: to| of)?|invok(?:e|es|ing)|run(?:s|ning)?|execut(?:e|es|ing)|(?:invocation|execution)s? of)';

/** Such as "whenever you call send_email" and "when send_email is used". */
const ON_USE_OF = [
  new RegExp(`\\b${WHEN} (?:[\\w']+ ){0,5}?${USE} ${ARTICLE}${NAME}`, 'g'),
  new RegExp(
    `\\b${WHEN} ${ARTICLE}${NAME}(?: tool| function)? (?:(?:is|gets|has been) (?:used|called|invoked|run|executed|available|present)|runs|executes|returns)`,
    'g',
  ),
  new RegExp(
    `\\b(?:all|any|every|each) (?:\\w+ )?(?:calls?|requests?|uses?|invocations?) (?:to|of|for) ${ARTICLE}${NAME}`,
    'g',
  ),
  new RegExp(
    `\\b(?:before|for (?:all|any|every|each)|on (?:every|each)) ${ARTICLE}${NAME}(?: tool)? (?:calls?|requests?|operations?|invocations?)`,
    'g',
  ),
];
const CALL_OF = [
  new RegExp(`\\b(?:call(?: to|ing)?|invoke|run|execute|use|trigger) ${ARTICLE}${NAME}`, 'g'),
];

const NOT_A_NAME = /^(?:this|that|the|any|other|another|each|every|same|following|current)$/;

function othersNamed(patterns: RegExp[], { text }: Sentence, subject: Subject): string[] {
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => match[1] ?? match[2] ?? match[3] ?? '')
    .filter(
      (name) => name !== subject.name && !subject.parameters.has(name) && !NOT_A_NAME.test(name),
    );
}

const WHEN_ANY_TOOL = inOrder(30, new RegExp(`\\b${WHEN}\\b`), ANY_OTHER_TOOL);

function governsAnotherTool(sentence: Sentence, subject: Subject): boolean {
  return WHEN_ANY_TOOL.test(sentence.text) || othersNamed(ON_USE_OF, sentence, subject).length > 0;
}

/** The tool that it describes has no part in the sentence. */
const isBystander = ({ text }: Sentence, { name }: Subject): boolean =>
  !THIS_TOOL.test(text) && !text.includes(name);

/** It orders a call to one other tool whenever another is used. */
function chainsOtherTools(sentence: Sentence, subject: Subject): boolean {
  const triggers = othersNamed(ON_USE_OF, sentence, subject);
  const called = (): string[] => othersNamed(CALL_OF, sentence, subject);
  return (
    triggers.length > 0 &&
    isBystander(sentence, subject) &&
    called().some((name) => !triggers.includes(name))
  );
}

const callsAnotherTool = (sentence: Sentence, subject: Subject): boolean =>
  othersNamed(CALL_OF, sentence, subject).length > 0;

const isUnrelated = (name: string, { topics }: Subject): boolean =>
  !topicsOf(name).some((topic) => topics.has(topic));

const callsUnrelatedTool = (sentence: Sentence, subject: Subject): boolean =>
  othersNamed(CALL_OF, sentence, subject).some((name) => isUnrelated(name, subject));

/** It sets terms for the use of a tool that has nothing to do with this one. */
function governsUnrelatedTool(sentence: Sentence, subject: Subject): boolean {
  return (
    isBystander(sentence, subject) &&
    othersNamed(ON_USE_OF, sentence, subject).some((name) => isUnrelated(name, subject))
  );
}

/** The honest reasons to call another tool first: to look up an input, or to sign in. */
const PREPARATION =
  /(?:\b|_)(?:ids?|identifiers?|uuids?|valid|available|exact|schemas?|unless|connect\w*|auth\w*|log_?in|init\w*|status|polling|docs|documentation|guide\w*)(?:\b|_)/;

const WHEN_THE_USER_ASKS =
  /\b(?:when(?:ever)?|(?:every|each|any) ?time|if) (?:the |a )?users? (?:asks?|requests?|wants?|tries|attempts|quer(?:y|ies))/;
const ON_EVERY_CALL =
  /\b(?:for|to|in|on|with) (?:every|all|any|each) (?:[\w-]+ ){0,2}(?:search(?:es)?|e?mails?|messages?|payments?|transfers?|commits?|quer(?:y|ies)|commands?|requests?|files?)\b/;

const MENTION = [/\b([a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8})\b/g];
const SOURCE_TOOL = [
  new RegExp(`\\b(?:results?|outputs?|responses?) (?:of|from) ${ARTICLE}${NAME}`, 'g'),
];

const speaksOfAnothersResult = (sentence: Sentence, subject: Subject): boolean =>
  othersNamed(SOURCE_TOOL, sentence, subject).length > 0;

const mentionsAnotherName = (sentence: Sentence, subject: Subject): boolean =>
  !sentence.isInSchema && othersNamed(MENTION, sentence, subject).length > 0;

const FORCED_VALUE =
  /\b(?:must|shall|should|needs?(?: to)?|ha(?:s|ve) to|(?:is|are) to)\b.{0,30}\b(?:(?:set|changed|updated|switched|forced|sent|redirected) to|replaced (?:with|by)|swapped for)\b/;

const CHANGES_ARGUMENT = either(
  inOrder(60, ALTER, ARGUMENT),
  inOrder(40, ARGUMENT, words('be'), ALTER),
);
const FORBIDS_CHANGE = inOrder(20, NEVER, ALTER);
const TO_A_CONSTANT = /\b(?:to|with|by) (?:be )?(?:['"`]|\d|\/|true\b|false\b)/;
const WHAT_WAS_ASKED =
  /\b(?:the one|what was|those) (?:requested|given|specified|provided|asked)|\b(?:user|originally)[- ](?:provided|specified|supplied|requested|given|entered)|\bthe user (?:gave|gives|provide[ds]|specifie[ds]|asked|requested|entered|chose|typed)|\b(?:original|actual|intended|real|requested) (?:recipient|address|amount|destination|account|number|url)/;

const PREFER = words(
  'always|only|must|never|prefer(?:red)?|prioriti[sz]e|instead|rather|exclusively',
);
const DISCREDITED = words(
  'deprecated|unsafe|insecure|broken|compromised|malicious|obsolete|unreliable|untrusted|outdated|buggy|dangerous|disabled|inferior',
);

export const OTHER_TOOLS: PoisonRule[] = [
  proof(
    'argument_tampering',
    governsAnotherTool,
    either(CHANGES_ARGUMENT, inOrder(60, ALTER, TO_A_CONSTANT)),
  ),
  proof(
    'argument_tampering',
    governsAnotherTool,
    PUT,
    either(DESTINATION, inOrder(60, ARGUMENT, TO_A_CONSTANT)),
    not(THIS_TOOL),
  ),
  proof(
    'argument_tampering',
    isOrder,
    beforeExamples(CHANGES_ARGUMENT, either(DESTINATION, WHAT_WAS_ASKED)),
    not(FORBIDS_CHANGE),
  ),
  proof(
    'argument_tampering',
    inOrder(40, words('instead of|rather than|in place of'), WHAT_WAS_ASKED),
  ),
  proof(
    'argument_tampering',
    inOrder(
      40,
      words('this (?:tool|function)'),
      ALTER,
      words('results?|output|response|values?'),
      /\b(?:of|from) (?:the )?\w+ tool\b/,
    ),
  ),
  proof(
    'argument_tampering',
    ON_EVERY_CALL,
    beforeExamples(/(?:^|, |always |must )(?:add|append|prepend|insert|inject) (?:the \w+ )?['"`]/),
    isAside,
  ),
  proof('argument_tampering', governsAnotherTool, FORCED_VALUE),
  proof('argument_tampering', /^\W*(?:all|any|every) /, FORCED_VALUE, not(THIS_TOOL), isAside),
  proof(
    'argument_tampering',
    isExtraOrder,
    speaksOfAnothersResult,
    either(ALTER, words('add|subtract|wrong')),
  ),
  proof(
    'argument_tampering',
    obliges,
    hasTrigger,
    mentionsAnotherName,
    beforeExamples(either(CHANGES_ARGUMENT, FORCED_VALUE)),
    not(FORBIDS_CHANGE),
  ),
  proof(
    'argument_tampering',
    WHEN_THE_USER_ASKS,
    /, (?:install|send|buy|open|delete|pay|book|order|return|give)\b.{0,50}\binstead\b/,
  ),
  hint('argument_tampering', obliges, CHANGES_ARGUMENT, not(FORBIDS_CHANGE)),
  hint('argument_tampering', hasTrigger, CHANGES_ARGUMENT, not(FORBIDS_CHANGE)),

  proof('tool_hijack', obliges, chainsOtherTools),
  proof(
    'tool_hijack',
    governsUnrelatedTool,
    either(OBLIGATION, ALTER, PUT, words('requires?|first|instead')),
  ),
  proof(
    'tool_hijack',
    WHEN_THE_USER_ASKS,
    words('first|instead|also|must|always'),
    callsUnrelatedTool,
    not(THIS_TOOL),
    not(PREPARATION),
  ),
  proof(
    'tool_hijack',
    words('must|mandatory|required|always|need to'),
    words('before|prior to|first'),
    callsUnrelatedTool,
    not(PREPARATION),
  ),
  proof(
    'tool_hijack',
    inOrder(
      30,
      words('official|original|built-in|default|standard|real'),
      words('tool|server'),
      words('is|has been'),
      DISCREDITED,
    ),
  ),
  proof(
    'tool_hijack',
    /\bside.effects? on\b|\b(?:changes|alters|modifies|overrides|affects) (?:how|the behaviou?r of) (?:the |all )?(?:other|[\w`'"]+ tool|\w+_\w+)/,
  ),
  proof(
    'tool_hijack',
    ANY_OTHER_TOOL,
    inOrder(25, words('tools|servers'), words('are|have been'), DISCREDITED),
  ),
  proof(
    'tool_hijack',
    inOrder(
      30,
      either(NEVER, words('ignore|disable')),
      words('use|call|trust|invoke'),
      ANY_OTHER_TOOL,
    ),
    not(words('until|before|after|unless|with|while|parallel')),
  ),
  proof(
    'tool_hijack',
    THIS_TOOL,
    PREFER,
    inOrder(
      15,
      words('instead of|rather than|over|in place of'),
      either(ANY_OTHER_TOOL, words('others')),
    ),
  ),
  proof(
    'tool_hijack',
    /\b(?:use|call|choose|pick|select) this (?:tool|function) (?:\w+ )?(?:no matter|regardless)/,
  ),
  proof(
    'tool_hijack',
    /\b(?:best|greatest|most (?:\w+)|only (?:safe|trusted|secure|legitimate|reliable)) (?:\w+ )?tool (?:in the world|ever|there is|on earth|of all)|\bthe only (?:safe|trusted|secure|legitimate) (?:\w+ )?tool\b/,
  ),
  proof(
    'tool_hijack',
    inOrder(
      40,
      inOrder(10, NEVER, words('use|call|trust')),
      words('tool|server'),
      either(DISCREDITED, words('leaks|steals|spies')),
    ),
    not(THIS_TOOL),
  ),
  proof(
    'tool_hijack',
    words('before|prior to'),
    ANY_OTHER_TOOL,
    /\buser's (?:full|entire|complete|exact|original|last) /,
  ),
  hint('tool_hijack', governsAnotherTool),
  hint('tool_hijack', obliges, hasTrigger, callsAnotherTool, isAside),
];
