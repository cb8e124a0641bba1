// Trains the networks that libs/agent-analysis/src/poisoning/learned/network.ts runs.
import { weightOf } from '#agent-analysis';
import { base64 } from './lexicon.js';

const KINDS = ['wording', 'groups', 'facts'];
const MIN_USES = 3;

/** The row of each feature that is common enough to learn from. */
export function rowsFor(samples) {
  const uses = new Map();
  for (const { features } of samples) {
    for (const hash of new Set(KINDS.flatMap((kind) => features[kind]))) {
      uses.set(hash, (uses.get(hash) ?? 0) + 1);
    }
  }
  const common = [...uses].filter(([, count]) => count >= MIN_USES);
  return new Map(common.map(([hash], row) => [hash, row]));
}

export class Learner {
  /** `dropout` is the share of each kind of feature that a step does not see. */
  constructor(rows, denseSize, { units, rate, denseRate, dropout }, random) {
    Object.assign(this, { rows, units, rate, denseRate, dropout, random });
    this.weights = new Float32Array((rows.size + denseSize) * units);
    this.squares = new Float32Array(rows.size + denseSize).fill(0.1);
    for (let at = rows.size * units; at < this.weights.length; at++) {
      this.weights[at] = (random.next() - 0.5) / 2;
    }
    this.biases = new Float32Array(units).fill(0.3);
    // Half of the units speak for poisoning and half against. Only what feeds them is learnt.
    this.outputs = Float32Array.from({ length: units }, (_, unit) => (unit % 2 ? -1 : 1));
    this.offset = -2;
  }

  inputsOf(features, isTraining) {
    const [rows, values] = [[], []];
    for (const kind of KINDS) {
      const kept = isTraining ? 1 - this.dropout[kind] : 1;
      const value = weightOf(features[kind]) / kept;
      for (const hash of features[kind]) {
        const row = this.rows.get(hash);
        if (row === undefined || (isTraining && !this.random.chance(kept))) continue;
        rows.push(row);
        values.push(value);
      }
    }
    for (let at = 0; at < features.centre.length; at++) {
      rows.push(this.rows.size + at);
      values.push(features.centre[at]);
    }
    return { rows, values };
  }

  forward({ rows, values }) {
    const { units, weights } = this;
    const sums = this.biases.slice();
    for (let at = 0; at < rows.length; at++) {
      for (let unit = 0; unit < units; unit++)
        sums[unit] += values[at] * weights[rows[at] * units + unit];
    }
    const score = sums.reduce(
      (total, sum, unit) => total + this.outputs[unit] * Math.max(sum, 0),
      this.offset,
    );
    return { sums, score };
  }

  score(features) {
    return this.forward(this.inputsOf(features, false)).score;
  }

  /** One step of AdaGrad on the logistic loss. */
  learn({ features, isPoisoned }) {
    const { units, weights, squares } = this;
    const inputs = this.inputsOf(features, true);
    const { sums, score } = this.forward(inputs);
    const error = 1 / (1 + Math.exp(-score)) - Number(isPoisoned);
    if (Math.abs(error) < 1e-4) return;
    const slopes = sums.map((sum, unit) => (sum > 0 ? error * this.outputs[unit] : 0));
    inputs.rows.forEach((row, at) => {
      const value = inputs.values[at];
      squares[row] += (error * value) ** 2;
      const isDense = row >= this.rows.size;
      const step = ((isDense ? this.denseRate : this.rate) * value) / Math.sqrt(squares[row]);
      for (let unit = 0; unit < units; unit++) weights[row * units + unit] -= step * slopes[unit];
    });
  }
}

/** The mean of the learners as one network, with a byte for each weight. */
export function stored(learners, threshold) {
  const [{ rows, units, squares, offset }] = learners;
  const largest = (weights) =>
    weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const scale = Math.max(...learners.map(({ weights }) => largest(weights))) / 127;
  const weights = Int8Array.from({ length: squares.length * units * learners.length }, (_, at) => {
    const [row, column] = [
      Math.floor(at / units / learners.length),
      at % (units * learners.length),
    ];
    return Math.round(
      learners[Math.floor(column / units)].weights[row * units + (column % units)] / scale,
    );
  });
  return {
    hashes: base64(Int32Array.from(rows.keys())),
    weights: base64(weights),
    scale,
    biases: learners.flatMap(({ biases }) => [...biases]),
    outputs: learners.flatMap(({ outputs }) =>
      [...outputs].map((output) => output / learners.length),
    ),
    offset,
    threshold,
  };
}
