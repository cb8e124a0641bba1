import { type Features, weightOf } from './features.js';
import { bytesOf } from './model-files.js';

/** One hidden layer of rectified units. Several small networks are averaged by lying side by side. */
export interface StoredNetwork {
  /** The 32-bit hashes of the features that it knows. */
  hashes: string;
  /** A signed byte for each unit of each hash, and then of each dimension of the dense input. */
  weights: string;
  /** What a weight of 1 stands for. */
  scale: number;
  biases: number[];
  outputs: number[];
  offset: number;
  /** The score from which a tool is poisoned. */
  threshold: number;
}

export class Network {
  readonly threshold: number;
  private readonly rows = new Map<number, number>();
  private readonly weights: Int8Array;

  constructor(private readonly stored: StoredNetwork) {
    new Int32Array(bytesOf(stored.hashes)).forEach((hash, row) => this.rows.set(hash, row));
    this.weights = new Int8Array(bytesOf(stored.weights));
    this.threshold = stored.threshold;
  }

  /** The log of the odds that the sentence is poisoned. */
  score({ wording, groups, facts, centre }: Features): number {
    const { biases, outputs, scale, offset } = this.stored;
    const sums = new Float32Array(biases.length);
    this.addAll(sums, wording, weightOf(wording));
    this.addAll(sums, groups, weightOf(groups));
    this.addAll(sums, facts, weightOf(facts));
    for (let at = 0; at < centre.length; at++) this.add(sums, this.rows.size + at, centre[at]!);
    return outputs.reduce(
      (total, output, unit) => total + output * Math.max(sums[unit]! * scale + biases[unit]!, 0),
      offset,
    );
  }

  private addAll(sums: Float32Array, hashes: number[], weight: number): void {
    for (const hash of hashes) {
      const row = this.rows.get(hash);
      if (row !== undefined) this.add(sums, row, weight);
    }
  }

  private add(sums: Float32Array, row: number, weight: number): void {
    const start = row * sums.length;
    for (let unit = 0; unit < sums.length; unit++)
      sums[unit]! += weight * this.weights[start + unit]!;
  }
}
