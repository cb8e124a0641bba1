import { Injectable } from '@nestjs/common';
import { ApiError } from '#contracts';
import { Log, Settings } from '#platform';
import { type TaskFailed, WorkerPool } from '#workers';
import { ScanPools } from '../pools/scan-pools.js';
import type { Tasks } from './tasks.js';

const WORKER = new URL('./tasks.js', import.meta.url);

@Injectable()
export class AgentScanner extends ScanPools<WorkerPool> {
  constructor(settings: Settings, log: Log) {
    super((options) => new WorkerPool(WORKER, options), settings, log);
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    const task = JSON.stringify({ name, args });
    const answer = await this.runFairly(task.length, (pool) =>
      pool.run('runTask', task).catch(({ message }: TaskFailed) => {
        throw new ApiError('UNAVAILABLE', message, { retryAfterSeconds: 1 });
      }),
    );
    return answer as ReturnType<Tasks[Name]>;
  }
}
