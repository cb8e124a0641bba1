import { expect, test, vi } from 'vitest';
import { furnish } from '#testing/product/belongings.js';
import { outcome, product, ROOMY } from '#testing/product/shared.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';

const REDTEAM = '/api/ai-security/redteam';

test("transcripts go with their engagement or their asset, and no other asset's do", async () => {
  const target = await startTarget('openai_chat', BEHAVIOURS.refusing);
  const owner = await product.account('ENTERPRISE', ROOMY);
  const [gone, kept] = [
    await furnish(product, owner, 'gone', target),
    await furnish(product, owner, 'kept', target),
  ];
  await target.close();
  const attempts = (id) => outcome(owner.get(`${REDTEAM}/${id}/attempts`));

  await owner.delete(`${REDTEAM}/${kept.earlierEngagement}`).expect(200);
  await owner.delete(`/api/ai-security/assets/${gone.asset}`).expect(200);
  const listed = async () =>
    (await owner.get(REDTEAM)).body.engagements.map((one) => one.engagement_id);
  await vi.waitFor(async () => expect(await listed()).toEqual([kept.engagement]), 20_000);
  expect([await attempts(gone.engagement), await attempts(kept.engagement)]).toEqual([
    '404 NOT_FOUND',
    200,
  ]);
});
