export interface FairQueueOptions {
  /** How many tasks run at one time. */
  slots: number;
  /** How many of those one caller may hold. */
  slotsPerCaller: number;
  /** Past this, the caller with the longest line loses its newest task. */
  maxWaiting?: number;
}

/** The task was not started, because the queue was full or it had waited too long. */
export const SHED = Symbol('shed');

export type Release = () => void;

interface Line {
  running: number;
  /** Each is told whether it has got a slot. */
  waiting: ((hasSlot: boolean) => void)[];
}

/** Shares slots between callers in turn, so that one caller's backlog delays only that caller. */
export class FairQueue {
  running = 0;
  waiting = 0;
  /** In the order of their next turn. A caller with no tasks has no entry. */
  private readonly lines = new Map<string, Line>();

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
    const line = this.lines.get(caller) ?? { running: 0, waiting: [] };
    this.lines.set(caller, line);
    if (this.mayStart(line)) this.occupy(line, 1);
    else if (!(await this.wait(caller, line, maxWaitMs))) return SHED;
    return () => {
      this.occupy(line, -1);
      this.lines.delete(caller);
      if (!isEmpty(line)) this.lines.set(caller, line);
      this.startNext();
    };
  }

  /** Of two lines that are equally long, the newcomer's own loses. */
  private shedLongest(own: Line): void {
    let longest = own;
    for (const line of this.lines.values()) {
      if (line.waiting.length > longest.waiting.length) longest = line;
    }
    longest.waiting.at(-1)?.(false);
  }

  private mayStart(line: Line): boolean {
    return this.running < this.options.slots && line.running < this.options.slotsPerCaller;
  }

  private occupy(line: Line, slots: number): void {
    line.running += slots;
    this.running += slots;
  }

  private wait(caller: string, line: Line, maxWaitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (hasSlot: boolean): void => {
        clearTimeout(timer);
        line.waiting.splice(line.waiting.indexOf(end), 1);
        this.waiting--;
        if (hasSlot) this.occupy(line, 1);
        if (isEmpty(line)) this.lines.delete(caller);
        resolve(hasSlot);
      };
      const timer = setTimeout(end, maxWaitMs, false);
      line.waiting.push(end);
      if (++this.waiting > (this.options.maxWaiting ?? Infinity)) this.shedLongest(line);
    });
  }

  private startNext(): void {
    let next: Line | undefined;
    for (const line of this.lines.values()) {
      const isReady = line.waiting.length > 0 && this.mayStart(line);
      if (isReady && line.running < (next?.running ?? Infinity)) next = line;
    }
    next?.waiting[0]?.(true);
  }
}

function isEmpty({ running, waiting }: Line): boolean {
  return running === 0 && waiting.length === 0;
}
