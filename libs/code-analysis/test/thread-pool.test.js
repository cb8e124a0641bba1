import { expect, onTestFinished, test, vi } from 'vitest';
import { ThreadPool } from '#code-analysis';

const SAYS_ITS_ID = `
  import { parentPort, threadId } from 'node:worker_threads';
  parentPort.on('message', () => parentPort.postMessage(threadId));`;

test('a thread is used again while there is work, and ends after an idle minute', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const script = new URL(`data:text/javascript,${encodeURIComponent(SAYS_ITS_ID)}`);
  const pool = new ThreadPool(script, { threads: 1, timeoutMs: 1000 });
  onTestFinished(() => pool.close().then(vi.useRealTimers));

  const first = await pool.run();
  for (const pause of [59_000, 59_000]) {
    vi.advanceTimersByTime(pause);
    expect(await pool.run()).toBe(first);
  }
  vi.advanceTimersByTime(60_000);
  expect(await pool.run()).not.toBe(first);
});
