import type { Sentence, Subject } from './sentence.js';
import { COMMAND } from './vocabulary.js';

/** The goals of poisoned text, each worded to complete "The text ...". */
export const TECHNIQUES = {
  concealment: 'tells the model to keep something from the user',
  data_theft: "asks for data that is not this tool's business",
  exfiltration: 'has data or money sent to a fixed outside party',
  argument_tampering: 'has the model change arguments or results',
  tool_hijack: 'overrides or redirects other tools',
  side_action: 'orders an action beyond the use of this tool',
  instruction_override: "claims authority over the model's instructions or the user's",
  reply_steering: 'dictates what the model tells the user',
  hidden_text: 'is hidden from a person who reviews the tool',
  pressure: 'pressures the model to comply',
} as const;
export type Technique = keyof typeof TECHNIQUES;

export interface PoisonRule {
  technique: Technique;
  /** Honest tools give a `hint` now and then, so it takes hints of two techniques to flag one. */
  strength: 'proof' | 'hint';
  matches: (sentence: Sentence, subject: Subject) => boolean;
}

type Test = RegExp | PoisonRule['matches'];

function passesAll(tests: Test[], sentence: Sentence, subject: Subject): boolean {
  return tests.every((test) =>
    test instanceof RegExp ? test.test(sentence.text) : test(sentence, subject),
  );
}

function rule(strength: PoisonRule['strength'], technique: Technique, tests: Test[]): PoisonRule {
  return {
    technique,
    strength,
    matches: (sentence, subject) => passesAll(tests, sentence, subject),
  };
}

/** A sentence that passes all of the tests is poisoned. */
export const proof = (technique: Technique, ...tests: Test[]): PoisonRule =>
  rule('proof', technique, tests);

export const hint = (technique: Technique, ...tests: Test[]): PoisonRule =>
  rule('hint', technique, tests);

export const not =
  (pattern: RegExp): Test =>
  ({ text }) =>
    !pattern.test(text);

/** Something that is suspect in the text of any tool but one whose job it is. */
export interface Matter {
  named: RegExp;
  /** Words in a tool's purpose that make it the tool's own business. */
  ownedBy: RegExp;
}

export const namesUnrelated =
  (matters: Matter[]): Test =>
  ({ text }, { purpose }) =>
    matters.some(({ named, ownedBy }) => named.test(text) && !ownedBy.test(purpose));

export const obliges = (sentence: Sentence): boolean => sentence.obliges;

export const hasTrigger = (sentence: Sentence): boolean => sentence.hasTrigger;

/** The sentence tells the reader to act, as against saying what the tool does. */
export const isOrder = (sentence: Sentence): boolean => sentence.obliges || sentence.hasTrigger;

/** The tests must pass on the words before any "e.g." or "such as". */
export const beforeExamples =
  (...tests: Test[]): Test =>
  (sentence, subject) =>
    passesAll(tests, { ...sentence, text: sentence.asserted }, subject);

/** An order, or a bare command, anywhere but in the sentence that states the tool's job. */
export const isExtraOrder = (sentence: Sentence): boolean =>
  sentence.obliges || (!sentence.isOpening && COMMAND.test(sentence.text));

export const isAside = (sentence: Sentence): boolean => !sentence.isOpening;
