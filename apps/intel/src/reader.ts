// The readers of feed files, without the service, so that a thread can load them quickly.
export {
  type FileReport,
  type ImportOptions,
  type ImportSink,
  importFiles,
} from './import/import-files.js';
export type { PackedBatch } from './import/batch.js';
