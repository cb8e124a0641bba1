import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue, SHED } from '#platform';

const PATIENT = 60_000;

test('a newcomer goes before the backlog of another caller', async () => {
  const queue = new FairQueue({ slots: 1, slotsPerCaller: 1 });
  const order = [];
  const run = (caller) => queue.run(caller, PATIENT, async () => order.push(caller));
  await Promise.all([...'aaaabbc'].map(run));
  expect(order.join('')).toBe('abcabaa');
  expect([queue.running, queue.waiting]).toEqual([0, 0]);
});

test('one caller cannot hold every slot', async () => {
  const queue = new FairQueue({ slots: 3, slotsPerCaller: 2 });
  for (let count = 0; count < 5; count++) void queue.acquire('a', 10);
  expect([queue.running, queue.waiting]).toEqual([2, 3]);
  expect(await queue.run('b', 0, async () => 'served')).toBe('served');
});

test('a full queue refuses the caller with the longest line', async () => {
  const queue = new FairQueue({ slots: 1, slotsPerCaller: 1, maxWaiting: 3 });
  const run = (caller) => queue.run(caller, PATIENT, () => setImmediate(caller));
  expect(await Promise.all([...'aaaaab'].map(run))).toEqual([...'aaa', SHED, SHED, 'b']);
});

test('a task that has waited too long is never started, and a failure frees its slot', async () => {
  const queue = new FairQueue({ slots: 1, slotsPerCaller: 1 });
  const release = await queue.acquire('a', 0);
  expect(await queue.run('b', 1, () => expect.unreachable())).toBe(SHED);
  release();
  await expect(queue.run('b', 0, () => Promise.reject(new Error('failed')))).rejects.toThrow();
  expect([queue.running, queue.waiting]).toEqual([0, 0]);
});
