/**
 * Calls of one kind that are worked on together. If hundreds shared the database's connections,
 * all would advance slowly and then time out, and nobody would be served.
 */
const AT_A_TIME = 32;

export const SHED = Symbol('shed');

/** The calls of one kind: some run, and the rest wait in the order that they came. */
class Lane {
  private running = 0;
  private readonly waiting = new Set<() => void>();

  get size(): number {
    return this.running + this.waiting.size;
  }

  async run<T>(work: () => Promise<T>, maxWaitMs: number): Promise<T | typeof SHED> {
    if (this.running < AT_A_TIME) this.running++;
    else if (!(await this.turn(maxWaitMs))) return SHED;
    try {
      return await work();
    } finally {
      this.passOn();
    }
  }

  private turn(maxWaitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (hasTurn: boolean): void => {
        clearTimeout(timer);
        this.waiting.delete(start);
        resolve(hasTurn);
      };
      const start = (): void => end(true);
      const timer = setTimeout(end, maxWaitMs, false);
      this.waiting.add(start);
    });
  }

  private passOn(): void {
    const [startNext] = this.waiting;
    if (startNext) startNext();
    else this.running--;
  }
}

/** The calls that one service has taken, which it keeps to a bounded number. */
export class RunningCalls {
  private readonly all = new Set<Promise<unknown>>();
  private readonly lanes = new Map<string, Lane>();

  constructor(private readonly max: number) {}

  async run<T>(name: string, maxWaitMs: number, work: () => Promise<T>): Promise<T | typeof SHED> {
    const lane = this.lanes.get(name) ?? new Lane();
    this.lanes.set(name, lane);
    // One kind gets half of the places, so that a flood of sign-ins leaves room to check keys.
    if (this.all.size >= this.max || lane.size >= this.max / 2) return SHED;

    const call = lane.run(work, maxWaitMs);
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
