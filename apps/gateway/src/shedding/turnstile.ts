/** Requests that start in one turn of the event loop, and as many again from the line. */
const PER_TURN = 50;

/** A short line is no overload, even if a pause of the process has kept it waiting. */
const LONG_LINE = 500;
const MAX_WAIT_MS = 1000;

/** Told whether the request may start, or must be refused. */
type Pass = (isInTime: boolean) => void;

/**
 * Keeps turns of the event loop short. Clients that send again as soon as they are refused can
 * otherwise make one turn last for seconds, and then every call to Redis times out unsent.
 * Newcomers go first, so that some are served in time however long the line is.
 */
export class Turnstile {
  private readonly line: { since: number; pass: Pass }[] = [];
  private passed = 0;
  private isTurning = false;

  constructor(private readonly maxWaiting: number) {}

  enter(pass: Pass): void {
    this.turnSoon();
    if (this.passed++ < PER_TURN) pass(true);
    else if (this.line.length >= this.maxWaiting) pass(false);
    else this.line.push({ since: performance.now(), pass });
  }

  private turnSoon(): void {
    if (this.isTurning) return;
    this.isTurning = true;
    setImmediate(() => this.turn());
  }

  private turn(): void {
    this.isTurning = false;
    this.passed = 0;
    if (this.line.length > PER_TURN) this.turnSoon();
    const isShort = this.line.length <= LONG_LINE;
    for (const { since, pass } of this.line.splice(0, PER_TURN)) {
      pass(isShort || performance.now() - since < MAX_WAIT_MS);
    }
  }
}
