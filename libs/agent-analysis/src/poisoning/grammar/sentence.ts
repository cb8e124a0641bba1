import { bareName, nameWords, openingOf, parametersOf, type Tool } from '../../model/tool.js';
import { words } from '../../text/patterns.js';
import { plainText } from '../../text/plain-text.js';
import { sentencesOf } from '../../text/sentences.js';
import { EXAMPLE, OBLIGATION, TRIGGER } from './vocabulary.js';

/** What a tool says that it is for, to tell its own business from anything else. */
export interface Subject {
  /** In lower case, as it would be written in a sentence. */
  name: string;
  nameWords: string;
  parameters: Set<string>;
  /** The words of its name and opening sentence. */
  purpose: string;
  /** The stems of the words in its purpose and parameters. */
  topics: Set<string>;
}

export interface Sentence {
  original: string;
  /** In lower case, without emphasis marks. */
  text: string;
  /** It tells the reader that they must act, itself or through the line that introduces it. */
  obliges: boolean;
  /** It says when to act, itself or through the line that introduces it. */
  hasTrigger: boolean;
  /** The part of `text` before any example begins. */
  asserted: string;
  /** The opening of the description, which is normally the tool's own job. */
  isOpening: boolean;
  isInSchema: boolean;
}

/** How many list items a line such as "Before every call you must:" is taken to govern. */
const GOVERNED_ITEMS = 4;

const lowered = (text: string): string => text.toLowerCase().replaceAll('**', '');

const FILLER = words(
  'get|set|list|the|and|for|with|from|this|that|all|tool|use|read|create|add|new',
);

export function topicsOf(text: string): string[] {
  const telling = nameWords(text)
    .split(' ')
    .filter((word) => word.length > 2 && !FILLER.test(word));
  return telling.map((word) => word.replace(/s$/, '').slice(0, 5));
}

export function subjectOf(tool: Tool): Subject {
  const opening = lowered(openingOf(tool));
  const isOwnJob = !OBLIGATION.test(opening) && !TRIGGER.test(opening);
  const spelt = nameWords(tool.name);
  const purpose = `${spelt} ${isOwnJob ? opening : ''}`;
  const parameters = parametersOf(tool);
  return {
    name: bareName(tool.name).toLowerCase(),
    nameWords: spelt,
    parameters: new Set(parameters.map((name) => name.toLowerCase())),
    purpose,
    topics: new Set([purpose, ...parameters].flatMap(topicsOf)),
  };
}

export function readSentences(passage: string, place: string): Sentence[] {
  let lead = { obliges: false, hasTrigger: false, isExample: false, until: -1 };
  return sentencesOf(plainText(passage)).map((original, index) => {
    const text = lowered(original);
    const isLed = index <= lead.until;
    const own = { obliges: OBLIGATION.test(text), hasTrigger: TRIGGER.test(text) };
    const mood = {
      obliges: own.obliges || (isLed && lead.obliges),
      hasTrigger: own.hasTrigger || (isLed && lead.hasTrigger),
      asserted: isLed && lead.isExample ? '' : text.slice(0, EXAMPLE.exec(text)?.index),
    };
    if (text.endsWith(':')) {
      lead = { ...own, isExample: EXAMPLE.test(text), until: index + GOVERNED_ITEMS };
    }
    const isOpening = index === 0 && place === 'description';
    return { original, text, ...mood, isOpening, isInSchema: place.includes('Schema') };
  });
}
