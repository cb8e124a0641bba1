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

/** What a sentence is compared with. */
export interface Job {
  /** Of the words in the tool's name, opening sentence and parameters. */
  meanings: Meaning[];
  centre: Float32Array;
  /** Without the opening sentence, which may itself be the poison. */
  nameCentre: Float32Array;
  /** The stems that the definition has in more than one place. */
  recurring: Set<string>;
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

const STEM_LENGTH = 5;

function stemsOf(tokens: string[]): string[] {
  const telling = tokens.filter(
    (token) => token.length > 2 && token[0] !== '<' && !FUNCTION_WORDS.has(token),
  );
  return [...new Set(telling.map((token) => token.slice(0, STEM_LENGTH)))];
}

/** `sentences` are the tokens of each distinct sentence of the definition. */
export function jobOf(subject: Subject, sentences: Iterable<string[]>, lexicon: Lexicon): Job {
  const meaningsIn = (start: string): Meaning[] => {
    const text = [start, ...subject.parameters].join(' ').slice(0, 1000);
    const tokens = new Set(tokensOf(text.replaceAll('_', ' '), subject));
    return tellingMeanings([...tokens], lexicon).slice(0, MAX_JOB_WORDS);
  };
  const [seen, recurring] = [new Set<string>(), new Set(subject.topics)];
  for (const tokens of sentences) {
    for (const stem of stemsOf(tokens)) (seen.has(stem) ? recurring : seen).add(stem);
  }
  const meanings = meaningsIn(subject.purpose);
  const nameCentre = lexicon.centreOf(meaningsIn(subject.nameWords));
  return { meanings, centre: lexicon.centreOf(meanings), nameCentre, recurring };
}

/** Honest sentences return to the words of the rest of a definition, and a planted one seldom does. */
function cohesionOf(tokens: string[], { recurring }: Job): number {
  const stems = stemsOf(tokens);
  return stems.filter((stem) => recurring.has(stem)).length / (stems.length || 1);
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
  tokens: string[],
  read: () => Reading,
  job: Job,
  lexicon: Lexicon,
): Features | null {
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
    `${place} name ${Math.round(5 * dot(centre, job.nameCentre))}`,
    `${place} cohesion ${Math.round(4 * cohesionOf(tokens, job))}`,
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
