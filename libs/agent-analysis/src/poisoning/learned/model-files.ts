import { readFileSync } from 'node:fs';

/** tools/poisoning/train.js writes these files. */
export function readModelFile<Content>(name: string): Content {
  const file = new URL(`../../../../../../models/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')) as Content;
}

/** A copy, since a Buffer may begin at an offset that a wider array cannot. */
export function bytesOf(base64: string): ArrayBuffer {
  return new Uint8Array(Buffer.from(base64, 'base64')).buffer;
}
