import { FairQueue, type SHED } from '../limits/fair-queue.js';
import { BACKGROUND } from '../logging/request-context.js';
import type { Call } from './transport.js';

/**
 * Calls of one kind that are worked on together. If hundreds shared the database's connections,
 * all would advance slowly and then time out, and nobody would be served.
 */
const AT_A_TIME = { slots: 64, slotsPerCaller: 32 };

/** The calls that one service is handling. Each message has a fair queue of its own. */
export class RunningCalls {
  private readonly all = new Set<Promise<unknown>>();
  private readonly queues = new Map<string, FairQueue>();

  constructor(private readonly maxWaitingPerKind: number) {}

  async run<T>(
    { name, callerKey = BACKGROUND }: Pick<Call, 'name' | 'callerKey'>,
    maxWaitMs: number,
    work: () => Promise<T>,
  ): Promise<T | typeof SHED> {
    const queue =
      this.queues.get(name) ?? new FairQueue({ ...AT_A_TIME, maxWaiting: this.maxWaitingPerKind });
    this.queues.set(name, queue);
    const call = queue.run(callerKey, maxWaitMs, work);
    this.all.add(call);
    try {
      return await call;
    } finally {
      this.all.delete(call);
    }
  }

  async ended(): Promise<void> {
    await Promise.allSettled(this.all);
    // Lets the last replies be sent before the connections close.
    await new Promise(setImmediate);
  }
}
