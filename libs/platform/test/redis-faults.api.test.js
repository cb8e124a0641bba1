import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { useProduct } from '#testing/product/product.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { SEPARATE_PROCESSES } from '#testing/product/stores.js';

const hasRedisServer = !spawnSync('redis-server', ['--version']).error;
const LIVE = '/api/v1/intel/live';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe.runIf(SEPARATE_PROCESSES && hasRedisServer)('on a Redis of its own', () => {
  let port;
  let redis;

  async function startRedis() {
    const args = ['--port', port, '--bind', '127.0.0.1', '--save', '', '--dir', newFolder()];
    redis = spawn('redis-server', args);
    let output = '';
    redis.stdout.on('data', (text) => (output += text));
    await vi.waitUntil(() => output.includes('Ready to accept'), { timeout: 30_000 });
  }

  afterAll(() => redis.kill());

  const product = useProduct({
    services: ['intel'],
    async env() {
      port = await freePort();
      await startRedis();
      return { REDIS_URL: `redis://127.0.0.1:${port}`, BARTIZAN_STALL_SECONDS: '5' };
    },
  });

  test('a frozen or killed replica costs no read, and leaves no write waiting', async () => {
    const account = await product.account('ENTERPRISE');
    const replica = product.commands.at(-1);
    const read = async () => countStatuses(await inParallel(12, () => account.get(LIVE)));
    replica.child.kill('SIGSTOP');
    // These have 30 minutes, and each replica is sent some.
    const writes = inParallel(8, () => product.admin.post('/api/admin/sources/none/purge'));
    await Promise.race([writes, sleep(500)]);
    expect(await read()).toEqual({ 200: 12 });
    replica.child.kill('SIGKILL');
    expect(await read()).toEqual({ 200: 12 });
    expect(Object.keys(countStatuses(await writes))).toEqual(['404', '503']);
  });

  test('requests get a 503 while it is down, and succeed again once it is back', async () => {
    const account = await product.account('ENTERPRISE');
    await account.get(LIVE).expect(200);
    redis.kill('SIGKILL');
    await once(redis, 'exit');
    expect(countStatuses(await inParallel(6, () => account.get(LIVE)))).toEqual({ 503: 6 });
    expect((await product.anonymous.get('/health/ready')).status).toBe(503);

    await startRedis();
    const allSucceed = async () =>
      expect(countStatuses(await inParallel(6, () => account.get(LIVE)))).toEqual({ 200: 6 });
    await vi.waitFor(allSucceed, { timeout: 30_000, interval: 200 });
  });
});
