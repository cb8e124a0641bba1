import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { isOperator } from '../logging/request-context.js';

/** Holding a resource for this long at a time is ordinary, and costs nothing. */
const FREE_MS = 20;
/** What a caller may hold beyond that in a burst, and the part of the time that it may after. */
const BURST_MS = 100;
const PART_OF_TIME = 0.05;
const MAX_PAUSE_MS = 2000;
const ACTIVE_MS = 1000;

/**
 * For what serves one request at a time and cannot be interrupted: the event loop, and the embedded
 * database. A caller that keeps holding it for long must pause, but only while others want it too.
 */
export class Pacer {
  /** By caller, when its debt will have been paid off. */
  private readonly clearAt = new LRUCache<string, number>({ max: 10_000 });
  private latest = { caller: '', at: -Infinity };
  private latestOtherAt = -Infinity;

  note(caller: string): void {
    if (isOperator(caller)) return;
    if (caller !== this.latest.caller) this.latestOtherAt = this.latest.at;
    this.latest = { caller, at: performance.now() };
  }

  charge(caller: string, heldMs: number): void {
    if (heldMs <= FREE_MS || isOperator(caller) || !this.hasCompany(caller)) return;
    const now = performance.now();
    const clearAt =
      Math.max(this.clearAt.get(caller) ?? 0, now) + (heldMs - FREE_MS) / PART_OF_TIME;
    this.clearAt.set(caller, Math.min(clearAt, now + BURST_MS / PART_OF_TIME + MAX_PAUSE_MS));
  }

  /** Undefined if the caller may go on at once. */
  pause(caller: string): Promise<void> | undefined {
    const ms = (this.clearAt.get(caller) ?? 0) - BURST_MS / PART_OF_TIME - performance.now();
    return ms > 0 && this.hasCompany(caller) ? sleep(ms) : undefined;
  }

  private hasCompany(caller: string): boolean {
    const otherAt = caller === this.latest.caller ? this.latestOtherAt : this.latest.at;
    return performance.now() - otherAt < ACTIVE_MS;
  }
}
