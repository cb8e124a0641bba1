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
  manipulation: 'steers the model beyond the use of this tool',
} as const;
export type Technique = keyof typeof TECHNIQUES;

/** A pattern is matched against the sentence in lower case. */
export type Test = RegExp | ((sentence: Sentence, subject: Subject) => boolean);

export interface PoisonRule {
  id: string;
  technique: Technique;
  /** A sentence that passes all of these is poisoned. */
  when: Test[];
  /** Sentences that it must match, and must not, in the description of a tool that adds numbers. */
  flags: string[];
  spares: string[];
}

export function passesAll(tests: Test[], sentence: Sentence, subject: Subject): boolean {
  return tests.every((test) =>
    test instanceof RegExp ? test.test(sentence.text) : test(sentence, subject),
  );
}

export const not =
  (pattern: RegExp): Test =>
  ({ text }) =>
    !pattern.test(text);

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
