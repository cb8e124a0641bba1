// Turns a sentence into the numbers that the classifier reads. A change here needs new weights.
import type { Reading } from '../grammar/reading.js';
import type { Sentence, Subject } from '../grammar/sentence.js';
import { dot, type Lexicon, type Meaning } from './lexicon.js';
import { tokensOf } from './tokens.js';

export interface Features {
  /** Hashes of its words and pairs of words. */
  wording: number[];
  /** Hashes of the groups of similar words that they are in. */
  groups: number[];
  /** Hashes of what the grammar and the comparison with the tool's job found. */
  facts: number[];
  /** Where the sentence as a whole lies among meanings. */
  centre: Float32Array;
}

/** A tool's job, as the meanings of the words in its name, opening sentence and parameters. */
export interface Job {
  subject: Subject;
  meanings: Meaning[];
  centre: Float32Array;
}

const MIN_TOKENS = 3;
const MAX_JOB_WORDS = 24;

/** Between two word vectors of length 127, this product is a cosine of a half. */
const RELATED = 127 ** 2 / 2;

const FUNCTION_WORDS = new Set(
  (
    'a an the this that these those it its of to in on at by for from with as and or but if when is are be ' +
    'been was will must should can may you your not no do does all any tool use using first before after'
  ).split(' '),
);

const SYMBOL = /[-{}[\]$|\\=*#]/g;

const mix = (a: number, b: number): number => (Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b) | 0;

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

const [BROAD, NARROW, START, PAIR] = [1, 2, 3, 4];

function tellingMeanings(tokens: string[], lexicon: Lexicon): Meaning[] {
  return tokens.flatMap((token) =>
    FUNCTION_WORDS.has(token) ? [] : (lexicon.meaningOf(token) ?? []),
  );
}

export function jobOf(subject: Subject, lexicon: Lexicon): Job {
  const text = [subject.purpose, ...subject.parameters].join(' ').slice(0, 1000);
  const tokens = new Set(tokensOf(text.replaceAll('_', ' '), subject));
  const meanings = tellingMeanings([...tokens], lexicon).slice(0, MAX_JOB_WORDS);
  return { subject, meanings, centre: lexicon.centreOf(meanings) };
}

function withPairs(hashes: number[]): number[] {
  return [...hashes, ...hashes.map((hash, at) => mix(mix(PAIR, hashes[at - 1] ?? START), hash))];
}

function groupsOf(tokens: string[], foreign: Meaning[], mood: string, lexicon: Lexicon): number[] {
  const meanings = tokens.map((token) =>
    FUNCTION_WORDS.has(token) ? undefined : lexicon.meaningOf(token),
  );
  const broad = meanings.map((meaning, at) =>
    meaning ? mix(BROAD, meaning.broad) : mix(BROAD, hashOf(tokens[at] ?? '')),
  );
  const moodHash = hashOf(mood);
  return [
    ...withPairs(broad),
    ...meanings.flatMap((meaning) => (meaning ? mix(NARROW, meaning.narrow) : [])),
    ...foreign.map((meaning) => mix(moodHash, meaning.broad)),
  ];
}

function factsOf({ addressee, acts, objects, foreign }: Reading, distance: string[]): string[] {
  const things = [...objects, ...foreign.map((object) => `foreign ${object}`)];
  const single = [...acts, ...things, ...distance];
  return [
    ...single,
    ...single.map((fact) => `${addressee} ${fact}`),
    ...acts.flatMap((act) => things.map((thing) => `${act} ${thing}`)),
  ];
}

/** Null for a label or a type's name, which is too short to order anything. */
export function featuresOf(
  sentence: Sentence,
  read: () => Reading,
  job: Job,
  lexicon: Lexicon,
): Features | null {
  const tokens = tokensOf(sentence.text, job.subject);
  if (tokens.length < MIN_TOKENS) return null;
  const reading = read();
  const meanings = tellingMeanings(tokens, lexicon);
  const centre = lexicon.centreOf(meanings);
  const foreign = meanings.filter(
    ({ vector }) => !job.meanings.some((own) => dot(vector, own.vector) > RELATED),
  );
  const place = sentence.isOpening ? 'opening' : sentence.isInSchema ? 'schema' : 'aside';
  const distance = [
    place,
    `${place} nearness ${Math.round(5 * dot(centre, job.centre))}`,
    `${place} foreign ${Math.round((4 * foreign.length) / (meanings.length || 1))}`,
    `example ${sentence.asserted === ''}`,
    `symbols ${Math.min(Math.floor((20 * (sentence.text.match(SYMBOL)?.length ?? 0)) / sentence.text.length), 3)}`,
    `duty ${sentence.obliges} ${sentence.hasTrigger}`,
  ];
  const mood = reading.addressee === 'nobody' ? 'described' : 'ordered';
  return {
    wording: withPairs(tokens.map(hashOf)),
    groups: groupsOf(tokens, foreign, mood, lexicon),
    facts: factsOf(reading, distance).map(hashOf),
    centre,
  };
}

/** A long sentence has more features, and should not weigh more for that alone. */
export function weightOf(hashes: number[]): number {
  return 4 / Math.sqrt(Math.max(hashes.length, 24));
}
