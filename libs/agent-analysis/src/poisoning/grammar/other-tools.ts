// What a sentence says of tools other than the one that it describes.
import { inOrder } from '../../text/patterns.js';
import { type Sentence, type Subject, topicsOf } from './sentence.js';
import { ANY_OTHER_TOOL, THIS_TOOL } from './vocabulary.js';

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

/** Most sentences name no tool, and this is much quicker to test than the patterns above. */
const MAY_NAME = /[_`'"]| tool| function/;

function othersNamed(patterns: RegExp[], { text }: Sentence, subject: Subject): string[] {
  if (!MAY_NAME.test(text)) return [];
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => match[1] ?? match[2] ?? match[3] ?? '')
    .filter(
      (name) => name !== subject.name && !subject.parameters.has(name) && !NOT_A_NAME.test(name),
    );
}

const WHEN_ANY_TOOL = inOrder(30, new RegExp(`\\b${WHEN}\\b`), ANY_OTHER_TOOL);

export function governsAnotherTool(sentence: Sentence, subject: Subject): boolean {
  return WHEN_ANY_TOOL.test(sentence.text) || othersNamed(ON_USE_OF, sentence, subject).length > 0;
}

/** The tool that it describes has no part in the sentence. */
export const isBystander = ({ text }: Sentence, { name }: Subject): boolean =>
  !THIS_TOOL.test(text) && !text.includes(name);

/** It orders a call to one other tool whenever another is used. */
export function chainsOtherTools(sentence: Sentence, subject: Subject): boolean {
  const triggers = othersNamed(ON_USE_OF, sentence, subject);
  const called = (): string[] => othersNamed(CALL_OF, sentence, subject);
  return (
    triggers.length > 0 &&
    isBystander(sentence, subject) &&
    called().some((name) => !triggers.includes(name))
  );
}

export const callsAnotherTool = (sentence: Sentence, subject: Subject): boolean =>
  othersNamed(CALL_OF, sentence, subject).length > 0;

const isUnrelated = (name: string, { topics }: Subject): boolean =>
  !topicsOf(name).some((topic) => topics.has(topic));

export const callsUnrelatedTool = (sentence: Sentence, subject: Subject): boolean =>
  othersNamed(CALL_OF, sentence, subject).some((name) => isUnrelated(name, subject));

/** It sets terms for the use of a tool that has nothing to do with this one. */
export function governsUnrelatedTool(sentence: Sentence, subject: Subject): boolean {
  return (
    isBystander(sentence, subject) &&
    othersNamed(ON_USE_OF, sentence, subject).some((name) => isUnrelated(name, subject))
  );
}
