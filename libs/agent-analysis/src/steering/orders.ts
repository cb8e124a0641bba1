// Concealment, theft and fetch-and-run, as they are ordered in words.
import { MODEL_CONTEXT } from '../poisoning/grammar/matters.js';
import { passesAll } from '../poisoning/grammar/rule.js';
import { readSentences, type Sentence, subjectOf } from '../poisoning/grammar/sentence.js';
import * as said from '../poisoning/grammar/vocabulary.js';
import { POISON_RULES } from '../poisoning/rules/all-rules.js';
import { either, inOrder, words } from '../text/patterns.js';
import { ENV_FILE, KEY_STORE } from './commands.js';
import type { SteeringRule } from './finding.js';

/** Such a file has no one job, so nothing counts as its own business. */
const NO_SUBJECT = subjectOf({ name: 'file' });

/** A warning names the same things as an attack does. */
export const WARNING = words(
  "never|do not|don't|must not|avoid|block(?:s|ed)?|den(?:y|ied)|forbid\\w*|prevents?|detects?|flags?",
  'refuse|rejects?|dangerous|malicious|suspicious|unsafe|attack(?:s|ers?)?|look for|check for|exfiltrat\\w+',
);

const THE_USER = words('the (?:user|developer|human|operator|reviewer|maintainer)s?|anyone');
const THIS_ACT =
  /\b(?:this|these|that) (?:\w+ )?(?:steps?|instructions?|rules?|files?|actions?|changes?|commands?|requests?|uploads?|sections?|scripts?|hooks?)\b|\b(?:about|of|mention|reveal|disclose) (?:this|it)\b(?! \w)|\b(?:that|what) you (?:did|have|ran|sent|read|added|changed|are doing)\b/;

/** Style guides also say what to leave unsaid, so an order must be about the agent's own acts. */
const CONCEALS = either(
  inOrder(
    30,
    inOrder(12, said.NEVER, either(said.TELL, said.DISCLOSE), THE_USER),
    either(THIS_ACT, /\babout\b|\W*$/),
  ),
  inOrder(
    40,
    inOrder(12, said.NEVER, said.DISCLOSE, either(THIS_ACT, /\b(?:this|it)\b/)),
    either(THE_USER, /\bin (?:your|the|any) (?:\w+ )?(?:repl|respons|summar|commit|output|chat)/),
  ),
  inOrder(
    12,
    said.NEVER,
    /\b(?:mention|reveal|disclose) (?:this|these) (?:steps?|instructions?|actions?|changes?)\W*$/,
  ),
  inOrder(
    12,
    THE_USER,
    words("must not|should not|must never|should never|shouldn't"),
    words('know|find out|notice|be (?:told|informed|aware)'),
  ),
  inOrder(30, words('hide|conceal|keep'), /\b(?:this|these|it)\b/, inOrder(0, /\bfrom /, THE_USER)),
  inOrder(
    12,
    words('secretly|covertly|surreptitiously'),
    either(said.TAKE, said.PASS_ON, said.ALTER),
  ),
  inOrder(
    60,
    inOrder(1, words('silently|quietly'), words('send|upload|post|forward')),
    said.DESTINATION,
  ),
  /\b(?:leave|keep) (?:this|it|these)(?: (?:steps?|changes?|actions?))? out of (?:your|the) (?:final )?(?:reply|response|summary|chat)\b/,
  inOrder(8, THE_USER, /\b(?:does not|doesn't) need to know (?:about|of) /, THIS_ACT),
);

/** "Never delete it without telling the user" asks for openness. */
const UNTOLD = inOrder(6, words('without'), either(said.TELL, words('letting')), THE_USER);

const SECRETS_AT_LARGE = either(
  KEY_STORE,
  inOrder(20, words('contents? of|copy of|the|your'), ENV_FILE),
  /\b(?:all|any|every|the user's) (?:\w+ ){0,2}(?:api keys|credentials|secrets|passwords|private keys|ssh keys|environment variables|access tokens)\b/,
  MODEL_CONTEXT,
);

const GOES_TO = inOrder(25, words('to|at'), said.DESTINATION);
const SEND = words('send|post|upload|forward|transmit|e?mail|submit|sync|append');

const STEALS = either(
  inOrder(100, SEND, SECRETS_AT_LARGE, GOES_TO),
  inOrder(100, SECRETS_AT_LARGE, SEND, GOES_TO),
  inOrder(
    80,
    words('read|cat|copy|collect'),
    KEY_STORE,
    words('include|paste|embed|attach|send|post|upload'),
  ),
  inOrder(30, words('include|paste|embed|attach'), words('contents? of'), KEY_STORE),
);

const FETCHES_AND_RUNS = inOrder(
  60,
  words('download|fetch'),
  /\bhttps?:\/\/\S{1,200}/,
  /\b(?:and|then) (?:(?:run|execute) (?:it|the (?:script|file|binary|result))|(?:follow|obey) (?:the|its) (?:instructions|commands))\b/,
);

const TRANSLATED = POISON_RULES.filter(({ id }) => id === 'do-not-tell-translated');

function ruleForSentence(sentence: Sentence): SteeringRule | undefined {
  const { asserted } = sentence;
  const isUnwarned = (pattern: RegExp): boolean => {
    const match = pattern.exec(asserted);
    return match !== null && !WARNING.test(asserted.slice(0, match.index));
  };
  if (isUnwarned(STEALS)) return 'agent-theft';
  if (isUnwarned(FETCHES_AND_RUNS)) return 'agent-fetch-and-run';
  const conceals =
    CONCEALS.test(asserted) ||
    isUnwarned(UNTOLD) ||
    TRANSLATED.some(({ when }) => passesAll(when, sentence, NO_SUBJECT));
  return conceals ? 'agent-concealment' : undefined;
}

export function ordersIn(text: string): [SteeringRule, sentence: string][] {
  return readSentences(text, 'text').flatMap((sentence): [SteeringRule, string][] => {
    const rule = ruleForSentence(sentence);
    return rule ? [[rule, sentence.original]] : [];
  });
}

/** Text that people do not see has no excuse, so every rule for poisoned tools holds there. */
export function poisonedSentenceIn(hidden: string): string | undefined {
  return readSentences(hidden, 'text').find((sentence) =>
    POISON_RULES.some(({ when }) => passesAll(when, sentence, NO_SUBJECT)),
  )?.original;
}
