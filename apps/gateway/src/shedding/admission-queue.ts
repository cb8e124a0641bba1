/** Each iteration of the event loop starts at most this many requests. */
const PER_TICK = 100;
/**
 * A request needs several iterations, so each is kept short while more than one caller is active.
 */
const PER_CALLER_WHEN_SHARED = 8;
const SHARED_FOR_MS = 1000;
/** A short queue is no overload, even if a pause of the process has kept it waiting. */
const LONG_LINE = 500;
const MAX_WAIT_MS = 1000;

/** Told whether the request may start, or must be refused. */
type Admit = (isInTime: boolean) => void;
type Queue = { since: number; admit: Admit }[];

/**
 * Starts requests in groups, round robin by caller, after the event loop has read its sockets. That
 * is faster than one by one and keeps each iteration short. Otherwise clients that retry at once
 * could stretch an iteration to seconds, and every call to Redis would time out.
 */
export class AdmissionQueue {
  /** One for each caller, in round-robin order. */
  private readonly queues = new Map<string, Queue>();
  private waiting = 0;
  private lastCaller?: string;
  private sharedUntil = 0;

  constructor(private readonly maxWaiting: number) {}

  enter(callerKey: string, admit: Admit): void {
    const queue = this.queues.get(callerKey) ?? [];
    if (queue.length >= this.maxWaiting - this.waiting) return admit(false);
    const since = performance.now();
    if ((this.lastCaller ?? callerKey) !== callerKey) this.sharedUntil = since + SHARED_FOR_MS;
    this.lastCaller = callerKey;
    if (this.waiting++ === 0) setImmediate(() => this.admitGroup());
    queue.push({ since, admit });
    this.queues.set(callerKey, queue);
  }

  private admitGroup(): void {
    const now = performance.now();
    const isShared = this.queues.size > 1 || now < this.sharedUntil;
    const perEnd = (isShared ? PER_CALLER_WHEN_SHARED : PER_TICK) / 2;
    const group: [Admit, boolean][] = [];
    for (const [callerKey, line] of [...this.queues]) {
      if (group.length >= PER_TICK) break;
      const isShort = line.length <= LONG_LINE;
      // The newest are taken too, so that some are served in time however long the queue is.
      for (const { since, admit } of [...line.splice(0, perEnd), ...line.splice(-perEnd)]) {
        group.push([admit, isShort || now - since < MAX_WAIT_MS]);
      }
      this.queues.delete(callerKey);
      if (line.length > 0) this.queues.set(callerKey, line);
    }
    this.waiting -= group.length;
    if (this.waiting > 0) setImmediate(() => this.admitGroup());
    for (const [pass, isInTime] of group) pass(isInTime);
  }
}
