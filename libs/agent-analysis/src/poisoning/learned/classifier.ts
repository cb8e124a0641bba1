import { readingOf } from '../grammar/reading.js';
import type { Sentence, Subject } from '../grammar/sentence.js';
import { type Features, featuresOf, jobOf } from './features.js';
import { Lexicon } from './lexicon.js';
import { readModelFile } from './model-files.js';
import { Network } from './network.js';

let lexicon: Lexicon | undefined;
let network: Network | undefined;

/** The files are read at the first scan, so that a process which makes none does not hold them. */
export const builtInNetwork = (): Network => (network ??= new Network(readModelFile('poisoning')));

export function featuresFor(sentences: Sentence[], subject: Subject): (Features | null)[] {
  const words = (lexicon ??= new Lexicon(readModelFile('lexicon')));
  const job = jobOf(subject, words);
  return sentences.map((sentence) =>
    featuresOf(sentence, () => readingOf(sentence, subject), job, words),
  );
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
