import { type Reading, readingOf } from '../grammar/reading.js';
import type { Sentence, Subject } from '../grammar/sentence.js';
import { type Features, featuresOf, jobOf } from './features.js';
import { Lexicon } from './lexicon.js';
import { readModelFile } from './model-files.js';
import { Network } from './network.js';
import { tokensOf } from './tokens.js';

let lexicon: Lexicon | undefined;
let network: Network | undefined;

/** The files are read at the first scan, so that a process which makes none does not hold them. */
export const builtInNetwork = (): Network => (network ??= new Network(readModelFile('poisoning')));

/** The features of each sentence that is long enough to judge. `isWanted` only saves work. */
export function featuresFor<One extends Sentence>(
  sentences: One[],
  subject: Subject,
  isWanted: (sentence: One) => boolean = () => true,
): [One, Features][] {
  const words = (lexicon ??= new Lexicon(readModelFile('lexicon')));
  const tokens = new Map(sentences.map(({ text }) => [text, tokensOf(text, subject)]));
  const job = jobOf(subject, tokens.values(), words);
  return sentences.filter(isWanted).flatMap((sentence): [One, Features][] => {
    const read = (): Reading => readingOf(sentence, subject);
    const features = featuresOf(sentence, tokens.get(sentence.text) ?? [], read, job, words);
    return features ? [[sentence, features]] : [];
  });
}

/** How much a second suspect sentence adds: a pretext or a threat often comes with the order. */
const SUPPORT = 0.5;

/** A long text has more chances of an odd sentence. The discount is capped, so padding gains little. */
const DISCOUNT = 1;
const [FEW_SENTENCES, MANY_SENTENCES] = [4, 40];

/** The score of a whole definition, from those of its sentences. */
export function overallScore(scores: number[]): number {
  const [first = -Infinity, second = -Infinity] = scores.toSorted((a, b) => b - a);
  const chances = Math.min(Math.max(scores.length, FEW_SENTENCES), MANY_SENTENCES) / FEW_SENTENCES;
  return first + SUPPORT * Math.max(second, 0) - DISCOUNT * Math.log(chances);
}
