// The readers of feed files, without the service, so that a thread can load them quickly.
export {
  type FileReport,
  type ImportOptions,
  type ImportSink,
  importFiles,
} from './ingest/reading/import-files.js';
export type { PackedBatch } from './records/batch.js';
