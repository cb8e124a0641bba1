import { Injectable } from '@nestjs/common';
import { type Analysis, ScanPool, type ScanRequest, type SourceFile } from '#code-analysis';
import { Log, Settings } from '#platform';
import { ScanPools } from '../pools/scan-pools.js';
import { asOneAnalysis } from './project-analysis.js';

/** Even an empty file is work, so that many of them count as a large input. */
const LENGTH_PER_FILE = 1024;

@Injectable()
export class CodeScanner extends ScanPools<ScanPool> {
  constructor(settings: Settings, log: Log) {
    super((options) => new ScanPool(options), settings, log);
  }

  scan(request: ScanRequest): Promise<Analysis> {
    return this.runFairly(request.code.length, (pool) => pool.scan(request));
  }

  async scanFiles(files: SourceFile[]): Promise<Analysis> {
    const length = files.reduce((sum, { code }) => sum + code.length + LENGTH_PER_FILE, 0);
    return asOneAnalysis(await this.runFairly(length, (pool) => pool.scanFiles(files)));
  }
}
