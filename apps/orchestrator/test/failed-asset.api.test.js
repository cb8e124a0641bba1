import { expect, test, vi } from 'vitest';
import { register } from '#testing/builders/assets.js';
import { useProduct } from '#testing/product/product.js';

const BASE = '/api/orchestrator/god-mode';

const product = useProduct({ services: ['orchestrator', 'intel', 'posture'] });

test("an asset that cannot be scanned fails nobody's run, and its owner is told", async () => {
  const unlucky = await product.key(await product.account('PRO'));
  await register(unlucky);
  // What was encrypted under the old secret cannot be opened any more.
  product.env.BARTIZAN_SECRET = 'another-secret-that-only-this-test-uses';
  await product.restart();
  const other = await product.account('PRO');
  await register(other);

  const { job_id } = (await product.admin.post(`${BASE}/run`).expect(200)).body;
  const job = await vi.waitUntil(
    async () => {
      const { body } = await product.admin.get(`${BASE}/jobs/${job_id}`);
      return body.status !== 'running' && body;
    },
    { timeout: 100_000, interval: 200 },
  );
  expect(job.status).toBe('completed');
  const { counts } = job.phases.find(({ name }) => name === 'reassess_assets');
  expect(counts).toEqual({ assets: 2, rescanned: 1, failed_assets: 1 });
  const reasonsOf = async (client) => (await client.get(`${BASE}/ciso`)).body.grade_reasons.join();
  expect(await reasonsOf(unlucky)).toContain('could not be');
  expect(await reasonsOf(other)).not.toContain('could not be');
});
