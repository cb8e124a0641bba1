import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { isOperator } from '../logging/request-context.js';

/** Holding the resource for up to this long at a time is not charged. */
const FREE_MS = 20;
/**
 * A leaky bucket: the excess that a caller may use in a burst, and its share of the time after
 * that.
 */
const BURST_MS = 100;
const PART_OF_TIME = 0.05;
const MAX_PAUSE_MS = 2000;
const ACTIVE_MS = 1000;

/** While another caller is this recent, long work rests for a multiple of each step's time. */
const RECENT_MS = 100;
const REST_FACTOR = 3;
const MAX_REST_MS = 60;

/**
 * Throttles use of what cannot be preempted: the event loop and the embedded database. A caller
 * that keeps blocking it must pause, but only while other callers are active.
 */
export class Pacer {
  /** By caller, when its bucket will be empty again. */
  private readonly clearAt = new LRUCache<string, number>({ max: 10_000 });
  private latest = { caller: '', at: -Infinity };
  private latestOtherAt = -Infinity;

  recordActivity(caller: string): void {
    if (isOperator(caller)) return;
    if (caller !== this.latest.caller) this.latestOtherAt = this.latest.at;
    this.latest = { caller, at: performance.now() };
  }

  charge(caller: string, heldMs: number): void {
    if (heldMs <= FREE_MS || isOperator(caller) || !this.isContended(caller)) return;
    const now = performance.now();
    const clearAt =
      Math.max(this.clearAt.get(caller) ?? 0, now) + (heldMs - FREE_MS) / PART_OF_TIME;
    this.clearAt.set(caller, Math.min(clearAt, now + BURST_MS / PART_OF_TIME + MAX_PAUSE_MS));
  }

  /** Undefined if the caller may go on at once. */
  pause(caller: string): Promise<void> | undefined {
    const ms = (this.clearAt.get(caller) ?? 0) - BURST_MS / PART_OF_TIME - performance.now();
    return ms > 0 && this.isContended(caller) ? sleep(ms) : undefined;
  }

  /**
   * A short request makes several trips through the event loop and the database. If long work only
   * yielded, each of those trips would wait for one of its steps. Undefined if nobody else is active.
   */
  rest(caller: string, stepMs: number): Promise<void> | undefined {
    if (!this.isContended(caller, RECENT_MS)) return undefined;
    return sleep(Math.min(stepMs * REST_FACTOR, MAX_REST_MS));
  }

  private isContended(caller: string, withinMs = ACTIVE_MS): boolean {
    const otherAt = caller === this.latest.caller ? this.latestOtherAt : this.latest.at;
    return performance.now() - otherAt < withinMs;
  }
}
