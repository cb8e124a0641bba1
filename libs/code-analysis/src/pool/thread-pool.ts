import { Worker } from 'node:worker_threads';

export interface PoolOptions {
  threads: number;
  /** A scan that takes longer is stopped. */
  timeoutMs: number;
  /** For each thread. A scan that needs more is stopped. */
  heapMb?: number;
  parserMemoryMb?: number;
  /** A thread keeps the memory of its largest scan, so one that has had no work for this long ends. */
  idleMs?: number;
  /** Told of an error that ended a thread. */
  onCrash?: (error: unknown) => void;
}

/** Its message says, for the user, why a scan gave no answer. */
export class Unfinished extends Error {}

interface Task<Request, Answer> {
  request: Request;
  resolve: (answer: Answer) => void;
  reject: (error: Unfinished) => void;
}

/** Worker threads, which start when needed and are replaced after any failure. */
export class ThreadPool<Request, Answer> {
  private readonly queue: Task<Request, Answer>[] = [];
  /** Each with the timer that ends it. */
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private readonly workers = new Set<Worker>();

  /** `script` answers each message with one of its own. */
  constructor(
    private readonly script: URL,
    private readonly options: PoolOptions,
  ) {}

  run(request: Request): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.queue.push({ request, resolve, reject });
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    for (const { reject } of this.queue.splice(0))
      reject(new Unfinished('The scanner was stopped.'));
    await Promise.all([...this.workers].map((worker) => worker.terminate()));
  }

  private dispatch(): void {
    // The last to have worked, so that the others get to end.
    const free = [...this.idle.keys()].at(-1);
    if (!free && this.workers.size >= this.options.threads) return;
    const task = this.queue.shift();
    if (!task) return;
    if (free) this.endIdleness(free);
    this.assign(free ?? this.start(), task);
  }

  private rest(worker: Worker): void {
    const retire = (): void => {
      this.endIdleness(worker);
      void worker.terminate();
    };
    this.idle.set(worker, setTimeout(retire, this.options.idleMs ?? 60_000).unref());
  }

  private endIdleness(worker: Worker): void {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
  }

  private start(): Worker {
    const { heapMb = 1024, parserMemoryMb } = this.options;
    const worker = new Worker(this.script, {
      workerData: { parserMemoryMb },
      resourceLimits: {
        maxOldGenerationSizeMb: heapMb,
        maxYoungGenerationSizeMb: Math.min(heapMb / 8, 64),
        stackSizeMb: 8,
      },
    });
    this.workers.add(worker);
    worker.on('error', (error) => this.options.onCrash?.(error));
    worker.on('exit', () => {
      this.workers.delete(worker);
      this.endIdleness(worker);
      this.dispatch();
    });
    return worker;
  }

  private assign(worker: Worker, { request, resolve, reject }: Task<Request, Answer>): void {
    let note = 'The scanner failed on this input.';
    const timer = setTimeout(() => {
      note = `The scan was stopped after ${this.options.timeoutMs / 1000} seconds.`;
      worker.off('message', onAnswer);
      void worker.terminate();
    }, this.options.timeoutMs);
    const onError = ({ name, code }: NodeJS.ErrnoException): void => {
      // The parser aborts when its memory is used up.
      if (name === 'RuntimeError' || code === 'ERR_WORKER_OUT_OF_MEMORY') {
        note = 'The scan was stopped, as it needed more memory than it may use.';
      }
    };
    const onExit = (): void => {
      clearTimeout(timer);
      reject(new Unfinished(note));
    };
    const onAnswer = (answer: Answer): void => {
      clearTimeout(timer);
      worker.off('exit', onExit).off('error', onError);
      this.rest(worker);
      this.dispatch();
      resolve(answer);
    };
    worker
      .once('exit', onExit)
      .once('error', onError)
      .once('message', onAnswer)
      .postMessage(request);
  }
}
