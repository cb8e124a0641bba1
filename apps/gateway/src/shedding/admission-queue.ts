/** Each turn of the event loop starts at most this many requests. */
const PER_TURN = 100;
/** A request takes several turns, so they are kept short while more than one caller is active. */
const PER_CALLER_WHEN_SHARED = 8;
const SHARED_FOR_MS = 1000;
/** A short line is no overload, even if a pause of the process has kept it waiting. */
const LONG_LINE = 500;
const MAX_WAIT_MS = 1000;

/** Told whether the request may start, or must be refused. */
type Pass = (isInTime: boolean) => void;
type Line = { since: number; pass: Pass }[];

/**
 * Starts requests in groups, once the event loop has read what has arrived. That is much quicker
 * than one by one, and it keeps turns short: clients that send again as soon as they are refused
 * could make one last for seconds, and then every call to Redis would time out unsent.
 */
export class Turnstile {
  /** One for each caller, in the order of their next turn. */
  private readonly lines = new Map<string, Line>();
  private waiting = 0;
  private lastCaller?: string;
  private sharedUntil = 0;

  constructor(private readonly maxWaiting: number) {}

  enter(callerKey: string, pass: Pass): void {
    const line = this.lines.get(callerKey) ?? [];
    if (line.length >= this.maxWaiting - this.waiting) return pass(false);
    const since = performance.now();
    if ((this.lastCaller ?? callerKey) !== callerKey) this.sharedUntil = since + SHARED_FOR_MS;
    this.lastCaller = callerKey;
    if (this.waiting++ === 0) setImmediate(() => this.turn());
    line.push({ since, pass });
    this.lines.set(callerKey, line);
  }

  private turn(): void {
    const now = performance.now();
    const isShared = this.lines.size > 1 || now < this.sharedUntil;
    const perEnd = (isShared ? PER_CALLER_WHEN_SHARED : PER_TURN) / 2;
    const group: [Pass, boolean][] = [];
    for (const [callerKey, line] of [...this.lines]) {
      if (group.length >= PER_TURN) break;
      const isShort = line.length <= LONG_LINE;
      // The newest are taken too, so that some are served in time however long the line is.
      for (const { since, pass } of [...line.splice(0, perEnd), ...line.splice(-perEnd)]) {
        group.push([pass, isShort || now - since < MAX_WAIT_MS]);
      }
      this.lines.delete(callerKey);
      if (line.length > 0) this.lines.set(callerKey, line);
    }
    this.waiting -= group.length;
    if (this.waiting > 0) setImmediate(() => this.turn());
    for (const [pass, isInTime] of group) pass(isInTime);
  }
}
