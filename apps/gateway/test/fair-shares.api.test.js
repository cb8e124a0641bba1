import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { holdRequest } from '#testing/product/held-request.js';
import { useProduct } from '#testing/product/product.js';

const SCAN = '/api/vibe-code/scan';
const MIB = 2 ** 20;

const product = useProduct({
  services: ['scanners'],
  env: { BARTIZAN_ANONYMOUS_PER_HOUR: '1000' },
});

const largeCode = { language: 'py', code: `eval(input())\n# ${'x'.repeat(100_000)}` };

test('unfinished anonymous uploads leave room for an account', async () => {
  const account = await product.account('ENTERPRISE');
  const nearlyAll = Buffer.alloc(MIB - 1, ' ');
  const uploads = await inParallel(200, async () => {
    const options = { method: 'POST', headers: { 'content-length': MIB }, agent: false };
    const upload = request(`${account.nextUrl()}/api/auth/login`, options);
    upload.on('error', () => undefined).write(nearlyAll);
    await once((await once(upload, 'socket'))[0], 'connect');
    return upload;
  });
  const replies = await inParallel(10, () => account.post(SCAN, largeCode));
  expect(countStatuses(replies)).toEqual({ 200: 10 });
  await product.login(account.email).expect(200);
  for (const upload of uploads) upload.destroy();
});

test('uploads that are broken off give their turns back', async () => {
  const account = await product.account('ENTERPRISE');
  const held = await inParallel(12, () => holdRequest(account, 'POST', SCAN, largeCode));
  await account.get('/api/v1/auth/me').expect(200);
  for (const upload of held) upload.abort();
  const replies = await inParallel(4, () => account.post(SCAN, largeCode));
  expect(countStatuses(replies)).toEqual({ 200: 4 });
});

test("anonymous scans that are slow do not come before an account's", async () => {
  const account = await product.account('ENTERPRISE');
  const slow = { language: 'py', code: 'def f(a):\n    return g(a + "x", [a, a])\n'.repeat(4000) };
  let ended = 0;
  const flood = Array.from({ length: 8 }, () =>
    product.anonymous.post(SCAN, slow).then(() => ended++),
  );
  await Promise.race(flood);
  await account.post(SCAN, largeCode).expect(200);
  expect(ended).toBeLessThan(8);
  await Promise.all(flood);
});
