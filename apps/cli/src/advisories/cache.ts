import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import envPaths from 'env-paths';

export function cachePath(...parts: string[]): string {
  return join(
    process.env.BARTIZAN_CACHE_DIR || envPaths('bartizan', { suffix: '' }).cache,
    ...parts,
  );
}

/** Writes under another name first, so that a run which is killed or runs beside this one sees no half. */
export async function replaceFile(
  path: string,
  content: string | AsyncIterable<Buffer>,
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(typeof content === 'string' ? [content] : content, createWriteStream(draft));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A missing or damaged file is only a miss. */
export function readCached<Value>(path: string): Promise<Value | null> {
  return readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as Value)
    .catch(() => null);
}
