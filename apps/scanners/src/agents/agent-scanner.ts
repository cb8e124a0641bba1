import { Injectable } from '@nestjs/common';
import { ThreadPool, type Unfinished } from '#code-analysis';
import { ApiError } from '#contracts';
import { Log, Settings } from '#platform';
import { ScanLanes } from '../pools/scan-pools.js';
import type { Task, Tasks } from './tasks.js';

const WORKER = new URL('./worker.js', import.meta.url);

@Injectable()
export class AgentScanner extends ScanLanes<ThreadPool<string, unknown>> {
  constructor(settings: Settings, log: Log) {
    super((options) => new ThreadPool(WORKER, options), settings, log);
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    // As text it has a length, and is quicker to hand over than thousands of small objects.
    const task = JSON.stringify({ name, args } satisfies Task);
    const answer = await this.inTurn(task.length, (pool) =>
      pool.run(task).catch(({ message }: Unfinished) => {
        throw new ApiError('UNAVAILABLE', message, { retryAfterSeconds: 1 });
      }),
    );
    return answer as ReturnType<Tasks[Name]>;
  }
}
