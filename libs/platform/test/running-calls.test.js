import { expect, test } from 'vitest';
import { SHED } from '#platform';
import { RunningCalls } from '../../../dist/libs/platform/src/transport/running-calls.js';

test('a flood of one kind is partly served, never started late, and leaves room', async () => {
  const calls = new RunningCalls(50);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let started = 0;
  const work = () => {
    started++;
    return held.then(() => 'done');
  };
  const send = (count, maxWaitMs) =>
    Promise.all(Array.from({ length: count }, () => calls.run({ name: 'flood' }, maxWaitMs, work)));

  const patient = send(60, 60_000);
  expect(new Set(await send(100, 1))).toEqual(new Set([SHED]));
  expect(await calls.run({ name: 'other' }, 1, async () => 'served')).toBe('served');
  expect(started).toBe(32);
  release();
  expect(new Set(await patient)).toEqual(new Set(['done']));
  expect(started).toBe(60);
});
