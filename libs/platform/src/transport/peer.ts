import { TIMED_OUT } from '../common/deadline.js';
import type { Outcome } from './transport.js';

/** Redis disconnects a subscriber that is 32 MB behind. */
const MAX_BYTES_IN_FLIGHT = 16 * 1024 * 1024;

/** After this long without a reply, other replicas are tried first. */
const DOUBT_MS = 1000;

/** How long a replica is tried last after a call to it timed out. */
const SUSPICION_MS = 5000;

export interface Sending {
  callerKey: string;
  bytes: number;
  /** How long the replica may be silent. */
  maxSilenceMs: number;
}

interface Waiter extends Sending {
  resolve: (outcome: Outcome | typeof TIMED_OUT) => void;
}

/** One replica as a caller sees it: its pending calls, and how long it has been silent. */
export class Peer {
  private readonly waiters = new Map<string, Waiter>();
  private bytesInFlight = 0;
  private readonly bytesByCaller = new Map<string, number>();
  private suspectUntil = 0;
  /**
   * Counted in this process's timer ticks, so that its own pause does not count against the
   * replica.
   */
  private silentMs = 0;

  get isSuspect(): boolean {
    return this.silentMs >= DOUBT_MS || this.suspectUntil > performance.now();
  }

  /** It has no pending calls and is not suspect, so its entry can be dropped. */
  get isIdle(): boolean {
    return this.waiters.size === 0 && !this.isSuspect;
  }

  /**
   * A caller may have no more bytes in flight than are left free, so that none can take them all.
   */
  canTake({ callerKey, bytes, maxSilenceMs }: Sending): boolean {
    const free = MAX_BYTES_IN_FLIGHT - this.bytesInFlight - bytes;
    return this.silentMs < maxSilenceMs && (this.bytesByCaller.get(callerKey) ?? 0) <= free;
  }

  /** Resolves with the reply, or once the replica has been silent for `maxSilenceMs`. */
  expect(id: string, sending: Sending): Promise<Outcome | typeof TIMED_OUT> {
    this.count(sending.callerKey, sending.bytes);
    return new Promise((resolve) => this.waiters.set(id, { ...sending, resolve }));
  }

  forget(id: string): void {
    const waiter = this.waiters.get(id);
    if (waiter) this.count(waiter.callerKey, -waiter.bytes);
    this.waiters.delete(id);
  }

  private count(callerKey: string, bytes: number): void {
    this.bytesInFlight += bytes;
    const held = (this.bytesByCaller.get(callerKey) ?? 0) + bytes;
    if (held > 0) this.bytesByCaller.set(callerKey, held);
    else this.bytesByCaller.delete(callerKey);
  }

  /** Any answer is a sign of life, a late one too. */
  receive(id: string, outcome: Outcome): void {
    this.silentMs = 0;
    this.waiters.get(id)?.resolve(outcome);
  }

  timePassed(ms: number): void {
    this.silentMs += ms;
    for (const { maxSilenceMs, resolve } of this.waiters.values()) {
      if (this.silentMs > maxSilenceMs) resolve(TIMED_OUT);
    }
  }

  suspect(): void {
    this.suspectUntil = performance.now() + SUSPICION_MS;
  }

  giveUp(): void {
    for (const { resolve } of this.waiters.values()) resolve(TIMED_OUT);
  }
}
