import { type PoolOptions, type TaskFailed, WorkerPool } from '#workers';
import { type Analysis, failedAnalysis, type ScanRequest } from '../findings/finding.js';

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
}
