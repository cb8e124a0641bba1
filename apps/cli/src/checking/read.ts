import { createReadStream } from 'node:fs';
import { decodeText } from '#text';
import { UserError } from './exit.js';
import { STANDARD_INPUT } from './files.js';

/** Stops reading as soon as the limit is passed. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
    size += (chunk as Buffer).length;
    if (size > maxBytes) throw new UserError(`It is over ${maxBytes} bytes.`);
    chunks.push(chunk as Buffer);
  }
  return decodeText(Buffer.concat(chunks));
}
