import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '#text';
import { MAX_CODE_BYTES } from '../findings/finding.js';
import { Files, NotRead } from '../project/files.js';

function read(path: string): string {
  try {
    if (statSync(path).size <= MAX_CODE_BYTES) return decodeText(readFileSync(path));
  } catch (error) {
    throw new NotRead((error as Error).message);
  }
  throw new NotRead(`It is over ${MAX_CODE_BYTES} bytes.`, true);
}

export function filesOnDisk(paths: string[]): Files {
  return new Files({ paths, read });
}
