import { type Outcome, TIMED_OUT } from './wire.js';

/** Redis disconnects a subscriber that is 32 MB behind. */
const MAX_BYTES_IN_FLIGHT = 16 * 1024 * 1024;

/** After this much silence, other replicas are tried first. */
const DOUBT_MS = 1000;

/** How long a replica is tried last after a call to it timed out. */
const SUSPICION_MS = 5000;

interface Waiter {
  bytes: number;
  patienceMs: number;
  resolve: (outcome: Outcome | typeof TIMED_OUT) => void;
}

/** One replica as a caller sees it: the calls that it owes, and how long it has been silent. */
export class Peer {
  private readonly waiters = new Map<string, Waiter>();
  private bytesInFlight = 0;
  private suspectUntil = 0;
  /** Counted in the caller's own ticks, so that a pause of the caller is blamed on nobody. */
  private silentMs = 0;

  get isDoubtful(): boolean {
    return this.silentMs >= DOUBT_MS || this.suspectUntil > performance.now();
  }

  /** Nothing about it is worth remembering. */
  get isIdle(): boolean {
    return this.waiters.size === 0 && !this.isDoubtful;
  }

  canTake(bytes: number, patienceMs: number): boolean {
    return this.silentMs < patienceMs && this.bytesInFlight + bytes <= MAX_BYTES_IN_FLIGHT;
  }

  /** Resolves with the answer, or once the replica has been silent for `patienceMs`. */
  expect(id: string, bytes: number, patienceMs: number): Promise<Outcome | typeof TIMED_OUT> {
    this.bytesInFlight += bytes;
    return new Promise((resolve) => this.waiters.set(id, { bytes, patienceMs, resolve }));
  }

  forget(id: string): void {
    this.bytesInFlight -= this.waiters.get(id)?.bytes ?? 0;
    this.waiters.delete(id);
  }

  /** Any answer is a sign of life, a late one too. */
  heard(id: string, outcome: Outcome): void {
    this.silentMs = 0;
    this.waiters.get(id)?.resolve(outcome);
  }

  timePassed(ms: number): void {
    this.silentMs += ms;
    for (const { patienceMs, resolve } of this.waiters.values()) {
      if (this.silentMs > patienceMs) resolve(TIMED_OUT);
    }
  }

  suspect(): void {
    this.suspectUntil = performance.now() + SUSPICION_MS;
  }

  giveUp(): void {
    for (const { resolve } of this.waiters.values()) resolve(TIMED_OUT);
  }
}
