import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** Apache-2.0, by the Sentence Transformers project, in its ONNX form. */
export const SENTENCE_MODEL = 'Xenova/all-MiniLM-L6-v2';

const CACHE = join(import.meta.dirname, '../../node_modules/.cache/bartizan-embeddings');
const BATCH = 32;

/** A map from each text to its vector. Embedding takes minutes, so the vectors are kept. */
export async function embedAll(texts, model = SENTENCE_MODEL) {
  const { pipeline, AutoTokenizer } = await import('@huggingface/transformers');
  const known = existsSync(CACHE) ? deserialize(readFileSync(CACHE)) : new Map();
  const wanted =
    typeof texts === 'function' ? texts(await AutoTokenizer.from_pretrained(model)) : texts;
  const missing = [...new Set(wanted)].filter((text) => !known.has(text));
  // Texts of one length need no padding.
  missing.sort((a, b) => a.length - b.length);
  const options = { dtype: 'q8', session_options: { intraOpNumThreads: 1 } };
  const extract = await pipeline('feature-extraction', model, options);
  for (let at = 0; at < missing.length; at += BATCH) {
    const batch = missing.slice(at, at + BATCH);
    const vectors = (await extract(batch, { pooling: 'mean', normalize: true })).tolist();
    batch.forEach((text, index) => known.set(text, Float32Array.from(vectors[index])));
  }
  mkdirSync(dirname(CACHE), { recursive: true });
  if (missing.length > 0) writeFileSync(CACHE, serialize(known));
  return new Map(wanted.map((text) => [text, known.get(text)]));
}
