export interface FairQueueOptions {
  /** How many tasks run at one time. */
  slots: number;
  /** How many of those one caller may hold. */
  slotsPerCaller: number;
  /** Past this, the newest task of the caller with the longest queue is rejected. */
  maxWaiting?: number;
}

/** The task was not started, because the queue was full or it had waited too long. */
export const SHED = Symbol('shed');

export type Release = () => void;

interface CallerQueue {
  running: number;
  /** Each is told whether it has got a slot. */
  waiting: ((hasSlot: boolean) => void)[];
}

/**
 * Shares slots between callers round robin, so that one caller's backlog delays only that caller.
 */
export class FairQueue {
  running = 0;
  waiting = 0;
  /** In round-robin order. A caller with no tasks has no entry. */
  private readonly queues = new Map<string, CallerQueue>();

  constructor(private readonly options: FairQueueOptions) {}

  async run<T>(
    caller: string,
    maxWaitMs: number,
    work: () => Promise<T>,
  ): Promise<T | typeof SHED> {
    const release = await this.acquire(caller, maxWaitMs);
    if (release === SHED) return SHED;
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Waits for a slot, which is held until the result is called, once. */
  async acquire(caller: string, maxWaitMs: number): Promise<Release | typeof SHED> {
    const queue = this.queues.get(caller) ?? { running: 0, waiting: [] };
    this.queues.set(caller, queue);
    if (this.mayStart(queue)) this.occupy(queue, 1);
    else if (!(await this.wait(caller, queue, maxWaitMs))) return SHED;
    return () => {
      this.occupy(queue, -1);
      this.queues.delete(caller);
      if (!isEmpty(queue)) this.queues.set(caller, queue);
      this.startNext();
    };
  }

  /** Of two queues that are equally long, the new task's own is shortened. */
  private shedLongest(own: CallerQueue): void {
    let longest = own;
    for (const queue of this.queues.values()) {
      if (queue.waiting.length > longest.waiting.length) longest = queue;
    }
    longest.waiting.at(-1)?.(false);
  }

  private mayStart(queue: CallerQueue): boolean {
    return this.running < this.options.slots && queue.running < this.options.slotsPerCaller;
  }

  private occupy(queue: CallerQueue, slots: number): void {
    queue.running += slots;
    this.running += slots;
  }

  private wait(caller: string, queue: CallerQueue, maxWaitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (hasSlot: boolean): void => {
        clearTimeout(timer);
        queue.waiting.splice(queue.waiting.indexOf(end), 1);
        this.waiting--;
        if (hasSlot) this.occupy(queue, 1);
        if (isEmpty(queue)) this.queues.delete(caller);
        resolve(hasSlot);
      };
      const timer = setTimeout(end, maxWaitMs, false);
      queue.waiting.push(end);
      if (++this.waiting > (this.options.maxWaiting ?? Infinity)) this.shedLongest(queue);
    });
  }

  private startNext(): void {
    let next: CallerQueue | undefined;
    for (const queue of this.queues.values()) {
      const isReady = queue.waiting.length > 0 && this.mayStart(queue);
      if (isReady && queue.running < (next?.running ?? Infinity)) next = queue;
    }
    next?.waiting[0]?.(true);
  }
}

function isEmpty({ running, waiting }: CallerQueue): boolean {
  return running === 0 && waiting.length === 0;
}
