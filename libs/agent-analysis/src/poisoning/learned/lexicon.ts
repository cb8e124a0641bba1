import { bytesOf } from './model-files.js';

export interface StoredLexicon {
  dimensions: number;
  /** With spaces between them. */
  words: string;
  /** A signed byte for each dimension of each word. */
  vectors: string;
  /** Two 16-bit numbers for each word: its broad and its narrow group of similar words. */
  groups: string;
}

export interface Meaning {
  /** Of length 127. Words that mean much the same point the same way. */
  vector: Int8Array;
  broad: number;
  narrow: number;
}

const ENDING = /(?:s|es|d|ed|ing|ly)$/;

/** What words mean, so that a word which no example has is judged like those that are near it. */
export class Lexicon {
  readonly dimensions: number;
  private readonly rows: Map<string, number>;
  private readonly vectors: Int8Array;
  private readonly groups: Uint16Array;

  constructor(stored: StoredLexicon) {
    this.dimensions = stored.dimensions;
    this.rows = new Map(stored.words.split(' ').map((word, row) => [word, row]));
    this.vectors = new Int8Array(bytesOf(stored.vectors));
    this.groups = new Uint16Array(bytesOf(stored.groups));
  }

  meaningOf(word: string): Meaning | undefined {
    const row = this.rows.get(word) ?? this.rows.get(word.replace(ENDING, ''));
    if (row === undefined) return undefined;
    return {
      vector: this.vectors.subarray(row * this.dimensions, (row + 1) * this.dimensions),
      broad: this.groups[2 * row] ?? 0,
      narrow: this.groups[2 * row + 1] ?? 0,
    };
  }

  /** Of length 1, or all zeros if there are no meanings. */
  centreOf(meanings: Meaning[]): Float32Array {
    const sum = new Float32Array(this.dimensions);
    for (const { vector } of meanings) {
      for (let at = 0; at < sum.length; at++) sum[at]! += vector[at]!;
    }
    const length = Math.sqrt(dot(sum, sum)) || 1;
    for (let at = 0; at < sum.length; at++) sum[at]! /= length;
    return sum;
  }
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}
