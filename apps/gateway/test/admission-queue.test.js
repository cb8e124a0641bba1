import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { AdmissionQueue } from '../src/shedding/admission-queue.js';

afterEach(() => vi.restoreAllMocks());

function burst(admission, count, caller = 'one') {
  const passed = [];
  for (let at = 0; at < count; at++) admission.enter(caller, (isInTime) => passed.push(isInTime));
  return passed;
}

test('a burst starts over several turns, and none of it is refused however slow they are', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const passed = burst(new AdmissionQueue(1000), 120);
  now.mockReturnValue(5000);
  await setImmediate();
  expect(passed).toHaveLength(100);
  await setImmediate();
  expect(passed).toEqual(Array(120).fill(true));
});

test('in a long line those that have waited a second are refused, and newcomers served', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const admission = new AdmissionQueue(2000);
  const early = burst(admission, 900);
  now.mockReturnValue(1000);
  const late = burst(admission, 50);
  await setImmediate();
  expect(early).toEqual(Array(50).fill(false));
  expect(late).toEqual(Array(50).fill(true));
});

test("another caller's request starts in the next turn, which is kept short", async () => {
  const admission = new AdmissionQueue(10_000);
  const [before, other, after] = [
    burst(admission, 400),
    burst(admission, 1, 'two'),
    burst(admission, 400),
  ];
  await setImmediate();
  expect([before.length, other, after.length]).toEqual([4, [true], 4]);
});

test('a caller whose line is full is refused at once, and leaves room for others', () => {
  const admission = new AdmissionQueue(20);
  expect(burst(admission, 12)).toEqual([false, false]);
  expect(burst(admission, 2, 'two')).toEqual([]);
});
