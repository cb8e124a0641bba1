import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 2;

/** Yields the same items, and lets other requests run whenever the work on them has taken a while. */
export async function* inSlices<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T> {
  let since = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
