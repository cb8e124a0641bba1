// Cooperative time slicing, for work whose size a caller controls.
import { setImmediate } from 'node:timers/promises';
import { ApiError, HOUR_MS, overloaded } from '#contracts';
import { currentCallerKey, currentContext } from '../logging/request-context.js';
import { FairQueue, SHED } from './fair-queue.js';
import { Pacer } from './pacer.js';

const SLICE_MS = 2;
const BATCH_MS = 10;

/** One slice per caller runs in each iteration of the event loop, however many requests it has. */
const slices = new FairQueue({ slots: Infinity, slotsPerCaller: 1 });
const heavyWork = new FairQueue({ slots: Infinity, slotsPerCaller: 1 });

const pacer = new Pacer();

/** Call it for each request, so that other callers' long work slows down for it. */
export function recordCall(callerKey: string): void {
  pacer.recordActivity(callerKey);
}

function timeLeftMs(): number {
  return (currentContext().deadline ?? performance.now() + HOUR_MS) - performance.now();
}

/** For writes, which must not stop half-way when their caller has stopped waiting. */
export const TO_THE_END = { isAbortable: false };

async function yieldToOthers(stepStartedAt: number, isAbortable = true): Promise<void> {
  const [caller, stepMs] = [currentCallerKey(), performance.now() - stepStartedAt];
  await slices.run(caller, HOUR_MS, () => pacer.rest(caller, stepMs) ?? setImmediate());
  if (isAbortable && timeLeftMs() < 0)
    throw new ApiError('UNAVAILABLE', 'This took too long. Ask for less at once.');
}

/** Yields the same items, and lets other requests run in between. It ends once nobody waits for it. */
export async function* inSlices<T>(
  items: Iterable<T> | AsyncIterable<T>,
  { isAbortable } = { isAbortable: true },
): AsyncGenerator<T> {
  let since = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - since < SLICE_MS) continue;
    await yieldToOthers(since, isAbortable);
    since = performance.now();
  }
}

/** The same for many small steps, where a promise for each would cost more than the step. */
export async function mapInSlices<T, Result>(
  items: Iterable<T>,
  map: (item: T) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(map(item));
    if (performance.now() - since < SLICE_MS) continue;
    await yieldToOthers(since);
    since = performance.now();
  }
  return results;
}

/** Batches for queries of unknown cost. They grow while they are quick, and shrink when they are not. */
export async function* inAdaptiveBatches<T>(items: T[], maxSize: number): AsyncGenerator<T[]> {
  const minSize = Math.ceil(maxSize / 16);
  for (let [at, size] = [0, minSize]; at < items.length;) {
    const started = performance.now();
    yield items.slice(at, (at += size));
    const isQuick = performance.now() - started < BATCH_MS;
    size = isQuick ? Math.min(2 * size, maxSize) : Math.max(Math.floor(size / 2), minSize);
    if (at < items.length) await yieldToOthers(started);
  }
}

/** Runs one task of each kind at a time per caller, which bounds that caller's memory and CPU. */
export async function oneAtATime<T>(kind: string, work: () => Promise<T>): Promise<T> {
  const caller = currentCallerKey();
  const release = await heavyWork.acquire(`${kind} ${caller}`, Math.max(timeLeftMs() * 0.6, 0));
  if (release === SHED) throw overloaded();
  const started = performance.now();
  try {
    return await work();
  } finally {
    // The reply is not delayed. Only the caller's next task of this kind is.
    void Promise.resolve(pacer.rest(caller, performance.now() - started)).then(release);
  }
}
