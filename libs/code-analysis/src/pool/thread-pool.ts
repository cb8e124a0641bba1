import { Worker } from 'node:worker_threads';

export interface PoolOptions {
  threads: number;
  /** A scan that takes longer is stopped. */
  timeoutMs: number;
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
  private readonly idle: Worker[] = [];
  private readonly workers = new Set<Worker>();

  /** `script` answers each message with one of its own. */
  constructor(
    private readonly script: URL,
    private readonly options: PoolOptions,
  ) {}

  get waiting(): number {
    return this.queue.length;
  }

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
    if (this.idle.length === 0 && this.workers.size >= this.options.threads) return;
    const task = this.queue.shift();
    if (task) this.assign(this.idle.pop() ?? this.start(), task);
  }

  private start(): Worker {
    const worker = new Worker(this.script, {
      resourceLimits: {
        maxOldGenerationSizeMb: 1024,
        maxYoungGenerationSizeMb: 64,
        stackSizeMb: 8,
      },
    });
    this.workers.add(worker);
    worker.on('error', (error) => this.options.onCrash?.(error));
    worker.on('exit', () => {
      this.workers.delete(worker);
      if (this.idle.includes(worker)) this.idle.splice(this.idle.indexOf(worker), 1);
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
    const onExit = (): void => {
      clearTimeout(timer);
      reject(new Unfinished(note));
    };
    const onAnswer = (answer: Answer): void => {
      clearTimeout(timer);
      worker.off('exit', onExit);
      this.idle.push(worker);
      this.dispatch();
      resolve(answer);
    };
    worker.once('exit', onExit).once('message', onAnswer).postMessage(request);
  }
}
