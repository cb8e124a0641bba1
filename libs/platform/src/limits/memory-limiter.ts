import { LRUCache } from 'lru-cache';
import { Limiter, type Verdict, type Window } from './limiter.js';

interface Counter {
  used: number;
  resetsAt: number;
}

export class MemoryLimiter extends Limiter {
  private readonly counters = new LRUCache<string, Counter>({ max: 200_000 });

  charge(windows: Window[]): Promise<Verdict> {
    const now = Date.now();
    const open = windows.map((window) => ({ ...window, counter: this.counterOf(window, now) }));
    const allowed = open.every(({ limit, counter }) => limit === null || counter.used < limit);
    if (allowed) for (const { counter } of open) counter.used++;
    return Promise.resolve({
      allowed,
      windows: open.map(({ counter }) => ({
        used: counter.used,
        resetsInMs: counter.resetsAt - now,
      })),
    });
  }

  counts(keys: string[]): Promise<number[]> {
    const counters = keys.map((key) => this.counters.get(key));
    return Promise.resolve(
      counters.map((one) => (one && one.resetsAt > Date.now() ? one.used : 0)),
    );
  }

  refund(windows: Window[]): Promise<void> {
    for (const { key } of windows) {
      const counter = this.counters.get(key);
      if (counter && counter.used > 0) counter.used--;
    }
    return Promise.resolve();
  }

  private counterOf({ key, lastsMs, startsAt = 0 }: Window, now: number): Counter {
    const current = this.counters.get(key);
    if (current && current.resetsAt > now) return current;
    const opened = { used: startsAt, resetsAt: now + lastsMs };
    this.counters.set(key, opened);
    return opened;
  }
}
