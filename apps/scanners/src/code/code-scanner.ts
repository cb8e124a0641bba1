import { Injectable } from '@nestjs/common';
import { type Analysis, ScanPool, type ScanRequest } from '#code-analysis';
import { Log, Settings } from '#platform';
import { ScanPools } from '../pools/scan-pools.js';

@Injectable()
export class CodeScanner extends ScanPools<ScanPool> {
  constructor(settings: Settings, log: Log) {
    super((options) => new ScanPool(options), settings, log);
  }

  scan(request: ScanRequest): Promise<Analysis> {
    return this.runFairly(request.code.length, (pool) => pool.scan(request));
  }
}
