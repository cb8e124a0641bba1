// Reading feeds and storing them each fill a core, so a large import reads in a second thread.
import { on } from 'node:events';
import { opendir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ApiError, type ImportCounts } from '#contracts';
import type { FileReport, ImportOptions, ImportSink, PackedBatch } from '#intel-reader';

export type FromReader =
  | { type: 'progress'; args: Parameters<NonNullable<ImportOptions['onProgress']>> }
  | { type: 'batch'; id: number; batch: PackedBatch }
  | { type: 'report'; report: FileReport }
  | { type: 'done' };

export type ToReader = { id: number } & ({ counts: ImportCounts } | { refusal: string });

/** Below this, starting a thread takes longer than it saves. */
const LARGE_BYTES = 2 * 1024 * 1024;

export async function isLarge(paths: string[]): Promise<boolean> {
  let bytes = 0;
  for (const path of paths) {
    for await (const size of sizesUnder(path)) if ((bytes += size) > LARGE_BYTES) return true;
  }
  return false;
}

async function* sizesUnder(path: string): AsyncGenerator<number> {
  const info = await stat(path).catch(() => null);
  if (info?.isFile()) yield info.size;
  const entries = info?.isDirectory() ? await opendir(path).catch(() => []) : [];
  for await (const entry of entries) {
    if (!entry.isSymbolicLink()) yield* sizesUnder(join(path, entry.name));
  }
}

/** The same as `importFiles`. */
export async function* importInThread(
  paths: string[],
  { sink, exclude, onProgress }: ImportOptions,
): AsyncGenerator<FileReport> {
  const reader = new Worker(new URL('./reader-worker.js', import.meta.url), {
    workerData: { paths, exclude },
    // Nearly all that a reader makes is garbage at once, and this makes collecting it cheap.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  const failure = new AbortController();
  const messages = on(reader, 'message', { signal: failure.signal }) as AsyncIterable<[FromReader]>;
  try {
    for await (const [message] of messages) {
      if (message.type === 'done') return;
      if (message.type === 'report') yield message.report;
      if (message.type === 'progress') onProgress?.(...message.args);
      if (message.type === 'batch') {
        store(sink, message).then(
          (answer) => reader.postMessage(answer),
          (error: unknown) => failure.abort(error),
        );
      }
    }
  } catch (error) {
    throw failure.signal.aborted ? failure.signal.reason : error;
  } finally {
    await reader.terminate();
  }
}

/** A refusal fails one file. Any other error ends the import. */
async function store(
  sink: ImportSink,
  { id, batch }: { id: number; batch: PackedBatch },
): Promise<ToReader> {
  try {
    return { id, counts: await sink.write(batch) };
  } catch (error) {
    if (error instanceof ApiError && error.code === 'CONFLICT')
      return { id, refusal: error.message };
    throw error;
  }
}
