// The optional second opinion of a sentence-embedding model, which reads words in their context.
import type { Features } from './features.js';
import { dot } from './lexicon.js';
import { readModelFile } from './model-files.js';
import { Network, type StoredNetwork } from './network.js';

/** Gives a vector of length 1 for each text. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

interface StoredHead extends StoredNetwork {
  /** The model whose vectors it was trained on, and what that gave for one text. */
  model: string;
  probe: { text: string; vector: number[] };
}

/** Quantised and exact copies of one model differ by less than this. */
const SAME_MODEL = 0.95;

/** The head reads the embedding, the grammar's facts, and how near the sentence is to the job. */
export function headFeatures(
  { facts }: Features,
  vector: Float32Array,
  job: Float32Array,
): Features {
  return { wording: [], groups: [], facts, centre: Float32Array.of(...vector, dot(vector, job)) };
}

/** Throws if `embed` is not the model that the head was trained for. */
export async function loadHead(embed: Embed): Promise<Network> {
  const stored = readModelFile<StoredHead>('poisoning-head');
  const [vector = []] = await embed([stored.probe.text]);
  const isSame =
    vector.length === stored.probe.vector.length && dot(vector, stored.probe.vector) > SAME_MODEL;
  if (!isSame)
    throw new Error(`It is not ${stored.model}, the only model that we have weights for.`);
  return new Network(stored);
}
