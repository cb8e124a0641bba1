/** Each turn of the event loop starts this many of the oldest requests, and as many of the newest. */
const PER_END = 50;

/** A short line is no overload, even if a pause of the process has kept it waiting. */
const LONG_LINE = 500;
const MAX_WAIT_MS = 1000;

/** Told whether the request may start, or must be refused. */
type Pass = (isInTime: boolean) => void;

/**
 * Starts requests in groups, once the event loop has read what has arrived. That is much quicker
 * than one by one, and it keeps turns short: clients that send again as soon as they are refused
 * could make one last for seconds, and then every call to Redis would time out unsent.
 */
export class Turnstile {
  private readonly line: { since: number; pass: Pass }[] = [];

  constructor(private readonly maxWaiting: number) {}

  enter(pass: Pass): void {
    if (this.line.length >= this.maxWaiting) return pass(false);
    if (this.line.length === 0) setImmediate(() => this.turn());
    this.line.push({ since: performance.now(), pass });
  }

  private turn(): void {
    const isShort = this.line.length <= LONG_LINE;
    // The newest are taken too, so that some are served in time however long the line is.
    const group = [...this.line.splice(0, PER_END), ...this.line.splice(-PER_END)];
    if (this.line.length > 0) setImmediate(() => this.turn());
    const now = performance.now();
    for (const { since, pass } of group) pass(isShort || now - since < MAX_WAIT_MS);
  }
}
