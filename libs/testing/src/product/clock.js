// Loaded into the product by NODE_OPTIONS. It shifts the clock by the milliseconds in a file.
import { readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const RealDate = Date;
let offset = 0;
let readAt = -Infinity;

function now() {
  if (performance.now() - readAt > 10) {
    offset = Number(readFileSync(process.env.TEST_CLOCK_FILE, 'utf8') || offset);
    readAt = performance.now();
  }
  return RealDate.now() + offset;
}

if (isMainThread) {
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    get: (target, name) => (name === 'now' ? now : target[name]),
  });
}
