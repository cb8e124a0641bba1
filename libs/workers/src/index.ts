import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';

export interface PoolOptions {
  threads: number;
  /** A task that takes longer is stopped. */
  timeoutMs: number;
  /** For each thread. A task that needs more is stopped. */
  heapMb?: number;
  parserMemoryMb?: number;
  /** A thread keeps the memory of its largest task, so one that has had no work for this long ends. */
  idleMs?: number;
  onError?: (error: unknown) => void;
}

/** Its message tells the user why a scan gave no result. */
export class TaskFailed extends Error {}

/** Runs the functions that a module exports in worker threads, which start when needed. */
export class WorkerPool {
  private readonly piscina: Piscina;
  /** Tasks wait here: with no minimum of threads, piscina leaves its queue stuck when one dies. */
  private readonly limit: LimitFunction;

  constructor(
    module: URL,
    private readonly options: PoolOptions,
  ) {
    const { threads, heapMb = 1024, parserMemoryMb, idleMs = 60_000 } = options;
    this.limit = pLimit(threads);
    this.piscina = new Piscina({
      filename: module.href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: idleMs,
      workerData: { parserMemoryMb },
      resourceLimits: {
        maxOldGenerationSizeMb: heapMb,
        maxYoungGenerationSizeMb: Math.min(heapMb / 16, 64),
        stackSizeMb: 8,
      },
    }).on('error', (error) => options.onError?.(error));
  }

  run<Result>(name: string, input: unknown): Promise<Result> {
    return this.limit(() => this.runNow<Result>(name, input));
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }

  private async runNow<Result>(name: string, input: unknown): Promise<Result> {
    const signal = AbortSignal.timeout(this.options.timeoutMs);
    try {
      return (await this.piscina.run(input, { name, signal })) as Result;
    } catch (error) {
      if (signal.aborted) {
        throw new TaskFailed(
          `The scan was stopped after ${this.options.timeoutMs / 1000} seconds.`,
        );
      }
      this.options.onError?.(error);
      throw new TaskFailed(reasonFor(error as NodeJS.ErrnoException));
    }
  }
}

function reasonFor({ name, code }: NodeJS.ErrnoException): string {
  // A WebAssembly parser aborts with a RuntimeError when its memory is used up.
  return name === 'RuntimeError' || code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? 'The scan was stopped, as it needed more memory than it may use.'
    : 'The scanner failed on this input.';
}
