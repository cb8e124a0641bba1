import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { Turnstile } from '../src/shedding/turnstile.js';

afterEach(() => vi.restoreAllMocks());

function burst(turnstile, count) {
  const passed = [];
  for (let at = 0; at < count; at++) turnstile.enter((isInTime) => passed.push(isInTime));
  return passed;
}

test('a burst starts over several turns, and none of it is refused however slow they are', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const passed = burst(new Turnstile(1000), 120);
  now.mockReturnValue(5000);
  await setImmediate();
  expect(passed).toHaveLength(100);
  await setImmediate();
  expect(passed).toEqual(Array(120).fill(true));
});

test('in a long line those that have waited a second are refused, and newcomers served', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const turnstile = new Turnstile(1000);
  const early = burst(turnstile, 900);
  now.mockReturnValue(1000);
  const late = burst(turnstile, 50);
  await setImmediate();
  expect(early).toEqual(Array(50).fill(false));
  expect(late).toEqual(Array(50).fill(true));
});

test('a full line refuses at once', () => {
  expect(burst(new Turnstile(10), 12)).toEqual([false, false]);
});
