export interface Limits {
  /** For the whole listing of one server. */
  timeoutMs: number;
  /** Of all that it sends. */
  maxBytes: number;
  /** Of each list. */
  maxItems: number;
}

/** The message is a whole sentence for the user, and quotes the server only through `showable`. */
export class ListingFailed extends Error {}

/** Ends a listing at its first failure, wherever that is noticed, and remembers the reason. */
export class Budget {
  private readonly controller = new AbortController();
  private readonly timer: NodeJS.Timeout;
  private bytes = 0;
  readonly signal: AbortSignal = this.controller.signal;

  constructor(readonly limits: Limits) {
    const late = `It did not finish answering within ${limits.timeoutMs / 1000} seconds.`;
    this.timer = setTimeout(() => this.fail(late), limits.timeoutMs);
  }

  fail(message: string): void {
    this.controller.abort(new ListingFailed(message));
  }

  /** False once the listing has failed. */
  take(bytes: number): boolean {
    this.bytes += bytes;
    const { maxBytes } = this.limits;
    if (this.bytes > maxBytes) this.fail(`It sent over ${maxBytes / 2 ** 20} MiB.`);
    return !this.signal.aborted;
  }

  /** The SDK waits without a signal in places, such as for the first event of a stream. */
  race<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(this.signal.reason as Error);
      if (this.signal.aborted) stop();
      this.signal.addEventListener('abort', stop);
      work.then(resolve, reject).finally(() => this.signal.removeEventListener('abort', stop));
    });
  }

  /** Also ends any request that is still open. */
  close(): void {
    clearTimeout(this.timer);
    this.fail('The listing has ended.');
  }
}
