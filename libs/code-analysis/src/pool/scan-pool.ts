import { type PoolOptions, type TaskFailed, WorkerPool } from '#workers';
import {
  type Analysis,
  failedAnalysis,
  type FileAnalysis,
  type ProjectRequest,
  type ScanRequest,
  type SourceFile,
} from '../findings/finding.js';
import { conclude } from '../conclusions/conclude.js';
import { Batches } from './batches.js';
import { scanChange } from './changes.js';
import { filesOnDisk } from './disk.js';

export class ScanPool extends WorkerPool {
  constructor(options: PoolOptions) {
    super(new URL('./worker.js', import.meta.url), options);
  }

  /** Never rejects: what goes wrong is told in the analysis. */
  scan(request: ScanRequest): Promise<Analysis> {
    return this.run<Analysis>('scan', request).catch(({ message }: TaskFailed) =>
      failedAnalysis(message, request.language),
    );
  }

  /** Scans a small project as one task. Never rejects. */
  scanFiles(files: SourceFile[]): Promise<FileAnalysis[]> {
    return this.run<FileAnalysis[]>('scanFiles', files).catch(({ message }: TaskFailed) =>
      files.map(({ path }) => ({ ...failedAnalysis(message), path, kind: 'code' })),
    );
  }

  /** Scans files on disk with every thread. Never rejects. */
  async scanProject(
    request: ProjectRequest,
    onProgress?: (done: number, total: number) => void,
  ): Promise<FileAnalysis[]> {
    const [batches, files] = [new Batches(this, request, onProgress), filesOnDisk(request.paths)];
    if (request.changed) return scanChange(batches, files, request.changed);
    return conclude(await batches.inspect(request.paths), files);
  }
}
