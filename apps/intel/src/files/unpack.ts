import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { tarMembers } from './archives.js';
import { BadFile } from './bad-file.js';
import { ByteBudget, type Bytes, peek } from './bytes.js';
import { zipMembers } from './zip.js';

export interface PlainFile {
  /** Its name inside an archive, or null for the file itself. */
  member: string | null;
  bytes: Bytes;
}

const CHUNK_BYTES = 256 * 1024;
const MAX_LAYERS = 4;
const EMPTY_ZIP = 'PK\x05\x06';

/** Real feeds shrink by about 20 times. A file made to exhaust its reader shrinks by 1,000. */
const MAX_RATIO = 200;
const ALWAYS_ALLOWED = 256 * 2 ** 20;
const NEVER_ALLOWED = 32 * 2 ** 30;

/** Yields what a file holds, through any gzip, zip and tar layers, which are told by content. */
export async function* unpack(
  path: string,
  isExcluded: (name: string) => boolean,
): AsyncGenerator<PlainFile> {
  const file = await open(path);
  try {
    const info = await file.stat();
    const allowed = info.isFile() ? Math.max(info.size * MAX_RATIO, ALWAYS_ALLOWED) : Infinity;
    const budget = new ByteBudget(Math.min(allowed, NEVER_ALLOWED));
    const bytes = file.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false });
    yield* unwrap({ member: null, bytes }, { budget, isExcluded }, 0);
  } finally {
    await file.close();
  }
}

interface Rules {
  budget: ByteBudget;
  isExcluded: (name: string) => boolean;
}

async function* unwrap(file: PlainFile, rules: Rules, layer: number): AsyncGenerator<PlainFile> {
  if (layer > MAX_LAYERS) throw new BadFile(`it is packed over ${MAX_LAYERS} times`);
  const { member } = file;
  const { head, bytes } = await peek(file.bytes, 512);
  const has = (magic: string, at = 0): boolean =>
    head.toString('latin1', at, at + magic.length) === magic;

  if (has('\x1f\x8b')) {
    yield* unwrap({ member, bytes: rules.budget.meter(gunzip(bytes)) }, rules, layer + 1);
  } else if (has('PK\x03\x04') || has('ustar', 257)) {
    const isZip = has('PK\x03\x04');
    for await (const inner of isZip ? zipMembers(bytes) : tarMembers(bytes)) {
      // macOS adds a hidden companion for each file.
      if (basename(inner.name).startsWith('.') || rules.isExcluded(inner.name)) continue;
      const content = isZip ? rules.budget.meter(inner.bytes) : inner.bytes;
      yield* unwrap({ member: inner.name, bytes: content }, rules, layer + 1);
    }
  } else if (!has(EMPTY_ZIP)) {
    yield { member, bytes };
  }
}

function gunzip(bytes: Bytes): Bytes {
  // An error reaches the reader of the last stream.
  return pipeline(Readable.from(bytes), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
}
