// Word vectors: what the sentence model gives for each word alone, cut down to their main axes.
import { embedAll } from './embedder.js';
import { Random } from './random.js';

const DIMENSIONS = 64;
const GROUPS = [160, 1200];
const ROUNDS = 6;

/** Axes and groups come from the words that tools use, as most others are names and places. */
const MIN_USES = 2;

export const base64 = (numbers) => Buffer.from(numbers.buffer).toString('base64');

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function unit(vector) {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

function meanOf(vectors) {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let at = 0; at < sum.length; at++) sum[at] += vector[at];
  return sum.map((value) => value / vectors.length);
}

/** Principal components, by power iteration. */
function mainAxes(centred, random) {
  const columns = Array.from(centred[0], (_, at) => Float32Array.from(centred, (row) => row[at]));
  const covariance = columns.map((a) => Float32Array.from(columns, (b) => dot(a, b)));
  const axes = [];
  while (axes.length < DIMENSIONS) {
    let axis = Float32Array.from(columns, () => random.next() - 0.5);
    for (let round = 0; round < 30; round++) {
      const next = Float32Array.from(covariance, (row) => dot(row, axis));
      for (const found of axes) {
        const along = dot(next, found);
        for (let at = 0; at < next.length; at++) next[at] -= along * found[at];
      }
      axis = unit(next);
    }
    axes.push(axis);
  }
  return axes;
}

function nearest(vector, centres) {
  let [best, most] = [0, -Infinity];
  for (let at = 0; at < centres.length; at++) {
    const nearness = dot(vector, centres[at]);
    if (nearness > most) [best, most] = [at, nearness];
  }
  return best;
}

/** K-means. */
function groupCentres(vectors, count, random) {
  let centres = random.shuffled(vectors).slice(0, count);
  for (let round = 0; round < ROUNDS; round++) {
    const members = centres.map((centre) => [centre]);
    for (const vector of vectors) members[nearest(vector, centres)].push(vector);
    centres = members.map((group) => unit(meanOf(group)));
  }
  return centres;
}

function wordsUsedIn(texts) {
  const uses = new Map();
  for (const text of texts) {
    for (const word of new Set(text.toLowerCase().match(/\b[a-z]{2,20}\b/g))) {
      uses.set(word, (uses.get(word) ?? 0) + 1);
    }
  }
  return [...uses].filter(([, count]) => count >= MIN_USES).map(([word]) => word);
}

export async function buildLexicon(texts, model) {
  const random = new Random(1);
  const used = wordsUsedIn(texts);
  const embedded = await embedAll((tokenizer) => {
    const whole = [...tokenizer.get_vocab().keys()].filter((token) => /^[a-z]{2,}$/.test(token));
    return [...used, ...whole];
  }, model);
  const mean = meanOf(used.map((word) => embedded.get(word)));
  const centred = (word) => embedded.get(word).map((value, at) => value - mean[at]);
  const axes = mainAxes(used.map(centred), random);
  const words = [...embedded.keys()];
  const vectors = words
    .map(centred)
    .map((row) => unit(Float32Array.from(axes, (axis) => dot(axis, row))));
  const levels = GROUPS.map((count) => groupCentres(vectors.slice(0, used.length), count, random));
  return {
    dimensions: DIMENSIONS,
    words: words.join(' '),
    vectors: base64(
      Int8Array.from(vectors.flatMap((row) => [...row].map((v) => Math.round(127 * v)))),
    ),
    groups: base64(
      Uint16Array.from(vectors.flatMap((row) => levels.map((centres) => nearest(row, centres)))),
    ),
  };
}
