import { type Analysis, failedAnalysis, type ScanRequest } from '../findings/finding.js';
import { type PoolOptions, ThreadPool, type Unfinished } from './thread-pool.js';

export class ScanPool extends ThreadPool<ScanRequest, Analysis> {
  constructor(options: PoolOptions) {
    super(new URL('./worker.js', import.meta.url), options);
  }

  /** Never rejects: what goes wrong is told in the analysis. */
  scan(request: ScanRequest): Promise<Analysis> {
    return this.run(request).catch(({ message }: Unfinished) =>
      failedAnalysis(message, request.language),
    );
  }
}
