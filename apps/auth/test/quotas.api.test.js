import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { useProduct } from '#testing/product/product.js';
import { deleteRedisKeys, SEPARATE_PROCESSES } from '#testing/product/stores.js';

const AI_ROUTE = '/api/ai-security/threat-feed';
const LIVE = '/api/v1/intel/live';
const ME = '/api/v1/auth/me';
const USAGE = '/api/v1/keys/usage';

const product = useProduct({
  services: ['intel'],
  clock: true,
  env: {
    BARTIZAN_LOG_LEVEL: 'debug',
    BARTIZAN_TRUSTED_PROXIES: '127.0.0.1',
    BARTIZAN_ANONYMOUS_PER_HOUR: '3',
  },
});

/** Each gateway hands its counts to auth once a second. */
const usageIsStored = () => sleep(2500);

beforeAll(() => product.setClock('2030-03-10T12:00:00Z'));

describe('limits', () => {
  test('200 parallel requests on a FREE account let exactly 50 through, each handled once', async () => {
    const account = await product.account('FREE');
    const clients = [account, await product.key(account)];
    const responses = await inParallel(200, (index) => clients[(index >> 1) % 2].get(AI_ROUTE));
    expect(countStatuses(responses)).toEqual({ 200: 50, 429: 150 });

    const refused = responses.find(({ status }) => status === 429);
    expect(refused.body.code).toBe('RATE_LIMITED');
    expect(Number(refused.headers['retry-after'])).toBeGreaterThan(3500);

    await usageIsStored();
    const served = responses.filter(({ ok }) => ok).map(({ headers }) => headers['x-request-id']);
    const handled = product
      .logs()
      .filter((line) => line.service === 'intel' && served.includes(line.request_id));
    expect(handled.map((line) => line.request_id).sort()).toEqual(served.sort());
    const replicas = product.commands.filter(({ stderr }) =>
      served.some((id) => stderr.includes(`"service":"intel","request_id":"${id}"`)),
    );
    expect(replicas).toHaveLength(SEPARATE_PROCESSES ? 2 : 1);

    expect((await account.get(LIVE)).status).toBe(200);
    expect((await account.delete(`/api/developer/keys/${clients[1].id}`)).status).toBe(200);
  });

  test('a request refused for the minute costs nothing of the day', async () => {
    const account = await product.account('STARTER');
    const responses = await inParallel(30, () => account.get(LIVE));
    expect(countStatuses(responses)).toEqual({ 200: 10, 429: 20 });
    expect(responses.find(({ status }) => status === 429).headers).toMatchObject({
      'ratelimit-policy': '"intel_per_day";q=100;w=86400, "intel_per_minute";q=10;w=60',
      'x-ratelimit-limit': '10',
      'x-ratelimit-remaining': '0',
    });

    await product.admin.patch(`/api/admin/accounts/${account.id}`, {
      limits: { intel_per_minute: 99 },
    });
    await sleep(1000);
    const { data } = (await account.get(ME)).body;
    expect(data).toMatchObject({
      daily_limit: 100,
      remaining_requests: 89,
      usage: { requests_today: 11 },
    });
  });

  test('ENTERPRISE has none until the admin sets one', async () => {
    const unlimited = await product.account('ENTERPRISE');
    expect(countStatuses(await inParallel(120, () => unlimited.get(LIVE)))).toEqual({ 200: 120 });
    const dedicated = await product.account('ENTERPRISE', { intel_per_minute: 2 });
    expect(countStatuses(await inParallel(5, () => dedicated.get(LIVE)))).toEqual({
      200: 2,
      429: 3,
    });
  });

  test('anonymous callers are counted by address, and IPv6 by its /64', async () => {
    const from = (address) => product.client({ 'x-forwarded-for': address }).get(AI_ROUTE);
    const sameNetwork = await inParallel(5, (index) => from(`2001:db8:0:1::${index + 1}`));
    expect(countStatuses(sameNetwork)).toEqual({ 200: 3, 429: 2 });
    expect((await from('2001:db8:0:2::1')).status).toBe(200);
    // Only the last address was added by the trusted proxy.
    expect((await from('192.0.2.9, 2001:db8:0:1::9')).status).toBe(429);
  });
});

describe('usage', () => {
  let account;
  let busy;
  let quiet;

  beforeAll(async () => {
    account = await product.account('FREE', { intel_per_day: 10, intel_per_minute: 100 });
    [busy, quiet] = [await product.key(account), await product.key(account)];
    await inParallel(6, () => busy.get(LIVE));
    await inParallel(2, () => busy.get(AI_ROUTE));
    await quiet.get(LIVE);
    await usageIsStored();
  });

  test('is reported by key, with an upgrade near the limit', async () => {
    const { data } = (await busy.get(USAGE)).body;
    expect(data).toMatchObject({
      key_id: busy.id,
      total_requests: 8,
      average_requests: 8,
      monthly_projection: 240,
      peak_day: { date: '2030-03-10', requests: 8 },
      upgrade_recommendation: { tier: 'STARTER' },
      keys: [{ id: busy.id }],
    });
    expect(data.daily_breakdown).toHaveLength(30);
    expect(data.daily_breakdown.at(-1)).toMatchObject({ intel_requests: 6, ai_requests: 2 });
    expect(
      (await (await product.account()).get(USAGE)).body.data.upgrade_recommendation,
    ).toBeNull();
  });

  test('and the quota outlive a restart that loses the counters', async () => {
    await usageIsStored();
    await product.stop('SIGKILL');
    if (SEPARATE_PROCESSES) await deleteRedisKeys(product.env.BARTIZAN_REDIS_PREFIX);
    await product.start();

    const { keys } = (await account.get(USAGE)).body.data;
    const totals = Object.fromEntries(keys.map((key) => [key.id, key.total_requests]));
    expect(totals).toEqual({ [busy.id]: 9, [quiet.id]: 1 });
    expect((await quiet.get(ME)).body.data).toMatchObject({
      api_version: '4.0',
      remaining_requests: 0,
    });
    expect((await quiet.get(LIVE)).status).toBe(429);
  });

  test('starts again at UTC midnight', async () => {
    await usageIsStored();
    await product.setClock('2030-03-10T23:59:30Z');
    expect((await quiet.get(LIVE)).status).toBe(429);
    await product.setClock('2030-03-11T00:00:01Z');
    expect((await quiet.get(ME)).body.data).toMatchObject({
      remaining_requests: 9,
      resets_at: '2030-03-12T00:00:00.000Z',
      usage: { requests_today: 1, requests_30_days: 11, ai_requests_30_days: 2 },
    });
  });
});
