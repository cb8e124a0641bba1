import { expect, test } from 'vitest';
import { DataFolder } from '#platform';
import { newFolder } from '#testing/scratch/scratch.js';

test('of many that take a folder at once, at most one gets it', async () => {
  const path = newFolder();
  const taken = await Promise.all(Array.from({ length: 8 }, () => DataFolder.take(path)));
  const holders = taken.filter(Boolean);
  expect(holders.length).toBeLessThanOrEqual(1);

  await holders[0]?.close();
  const next = await DataFolder.take(path);
  expect(await DataFolder.take(path)).toBeNull();
  await next.close();
});
