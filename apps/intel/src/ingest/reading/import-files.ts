import type { ImportCounts } from '#contracts';
import { NO_CVE } from '../../feeds/common/feed-format.js';
import { FEED_FORMATS } from '../../feeds/formats.js';
import { toBadFile } from '../../files/bad-file.js';
import { excluder, type FoundFile, walk } from '../../files/walk.js';
import type { PackedBatch } from '../../records/batch.js';
import { addCounts } from '../../records/import-counts.js';
import { prefetch } from './prefetch.js';
import { assertReadable, Contents, readFile } from './read-file.js';

/** Where batches go: to the intel service in this process, or to a running server. */
export interface ImportSink {
  /** Throws an ApiError with the code CONFLICT when it refuses the file. */
  write(batch: PackedBatch): Promise<ImportCounts>;
}

export interface ImportOptions {
  sink: ImportSink;
  exclude?: string[];
  onProgress?: (file: string, step: 'reading' | 'storing', records: number) => void;
}

export type FileReport =
  | { outcome: 'imported'; file: string; formats: string[]; counts: ImportCounts }
  | { outcome: 'ignored' | 'failed'; file: string; reason: string };

type IsExcluded = (name: string) => boolean;

type ReadFile = FoundFile & ({ contents: Contents } | { error: unknown });

/** Imports files and folders, and reports on each file. One bad file stops no other. */
export async function* importFiles(
  paths: string[],
  options: ImportOptions,
): AsyncGenerator<FileReport> {
  const isExcluded = excluder(options.exclude ?? []);
  const singles = new SingleRecordFiles();
  // The next file is read while the database is busy with this one.
  for await (const file of prefetch(readFiles(paths, isExcluded, options))) {
    const report = await importFile(file, singles, options);
    if (report) yield report;
  }
  if (singles.files > 0) yield await singles.store(options);
}

async function* readFiles(
  paths: string[],
  isExcluded: IsExcluded,
  { onProgress }: ImportOptions,
): AsyncGenerator<ReadFile> {
  for (const path of paths) {
    for await (const found of walk(path, isExcluded)) {
      const progress = (records: number): void => onProgress?.(found.path, 'reading', records);
      yield await readFile(found.path, {
        formats: FEED_FORMATS,
        isExcluded,
        onProgress: progress,
      }).then(
        (contents) => ({ ...found, contents }),
        (error: unknown) => ({ ...found, error }),
      );
    }
  }
}

async function importFile(
  read: ReadFile,
  singles: SingleRecordFiles,
  options: ImportOptions,
): Promise<FileReport | null> {
  const { path: file, named } = read;
  try {
    if ('error' in read) throw read.error;
    const { contents } = read;
    if (contents.formats.size === 0) {
      return { outcome: named ? 'failed' : 'ignored', file, reason: contents.notAFeed };
    }
    assertReadable(contents);
    if (!named && (await singles.take(file, contents))) return null;
    return await store(file, contents, options);
  } catch (error) {
    return { outcome: 'failed', file, reason: toBadFile(error).message };
  }
}

async function store(
  file: string,
  { spool, formats, counts }: Contents,
  { sink, onProgress }: ImportOptions,
): Promise<FileReport> {
  try {
    let stored = 0;
    const write = async (batch: PackedBatch): Promise<void> => {
      addCounts(counts, await sink.write(batch));
      onProgress?.(file, 'storing', (stored += batch.records));
    };
    let previous = Promise.resolve();
    for await (const batch of spool.packedBatches()) {
      // These can be stored in any order, so one batch is checked while the one before is written.
      if (batch.kind !== 'claims' && batch.source !== 'osv') await previous;
      const current = write(batch);
      current.catch(() => undefined);
      await previous;
      previous = current;
    }
    await previous;
    return { outcome: 'imported', file, formats: [...formats], counts };
  } finally {
    await spool.discard();
  }
}

/** The CVE List, OSV and Sigma have one file for each record. Those are stored and reported together. */
class SingleRecordFiles {
  files = 0;
  private first = '';
  private readonly pooled = new Contents();

  async take(file: string, { spool, formats, counts }: Contents): Promise<boolean> {
    if (spool.records !== 1 && !(spool.records === 0 && counts.skipped[NO_CVE])) return false;
    for await (const batch of spool.batches()) {
      const isOneOfMany =
        batch.kind === 'claims' ||
        (batch.kind === 'documents' && ['osv', 'sigma'].includes(batch.source));
      if (!isOneOfMany) return false;
      await this.pooled.spool.add(batch);
    }
    for (const format of formats) this.pooled.formats.add(format);
    addCounts(this.pooled.counts, counts);
    this.files++;
    this.first ||= file;
    return true;
  }

  store(options: ImportOptions): Promise<FileReport> {
    const others = this.files > 1 ? ` and ${this.files - 1} more of one record each` : '';
    return store(this.first + others, this.pooled, options);
  }
}
