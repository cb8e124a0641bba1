import { expect, onTestFinished, test } from 'vitest';
import { WorkerPool } from '#workers';

function poolWith(options) {
  const tasks = new URL('./fixtures/tasks.js', import.meta.url);
  const pool = new WorkerPool(tasks, { threads: 1, timeoutMs: 60_000, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test('a thread is used again while there is work, and ends once it is idle', async () => {
  const busy = poolWith({});
  expect(await busy.run('id')).toBe(await busy.run('id'));

  const idle = poolWith({ idleMs: 1 });
  const first = await idle.run('id');
  await expect.poll(() => idle.run('id'), { interval: 100, timeout: 30_000 }).not.toBe(first);
});

test.each([
  ['spin', { timeoutMs: 3000 }, 'The scan was stopped after 3 seconds.'],
  ['grow', { heapMb: 32 }, 'The scan was stopped, as it needed more memory than it may use.'],
  ['fail', {}, 'The scanner failed on this input.'],
])('a task that would %s is reported, and the next one runs', async (task, options, message) => {
  const pool = poolWith(options);
  const [failing, queued] = [pool.run(task), pool.run('id')];
  await expect(failing).rejects.toThrow(message);
  expect(await queued).toBeGreaterThan(0);
});
