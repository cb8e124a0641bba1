import { describe, expect, test } from 'vitest';
import { register, scan } from '#testing/builders/assets.js';
import { CVE } from '#testing/product/belongings.js';
import { member, outcome, product, ROOMY } from '#testing/product/shared.js';

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

const SUBJECTS = {
  threat: () => (client, change) => client.patch(`/api/v1/intel/threats/${CVE}/triage`, change),
  async finding(owner) {
    const asset = await register(owner, { controls: { authentication: false } });
    await scan(owner, asset);
    return (client, change) =>
      client.patch(`${asset.path}/triage`, { finding_id: 'control-authentication', ...change });
  },
};
const triageIn = ({ body }) => body.data ?? body.triage;

describe.each(Object.keys(SUBJECTS))('accepting a %s', (kind) => {
  test('takes a reason and lasts up to a year in a new account', async () => {
    const owner = await product.account('PRO', ROOMY);
    const decide = await SUBJECTS[kind](owner);
    const refusedField = async (change) => (await decide(owner, change)).body.errors?.[0].field;
    expect(await refusedField({ accepted_until: inDays(30) })).toBe('reason');
    expect(await refusedField({ accepted_until: '2099-01-01', reason: 'Isolated' })).toBe(
      'accepted_until',
    );
    expect(
      triageIn(await decide(owner, { accepted_until: inDays(365), reason: 'Isolated' })),
    ).toMatchObject({ open: false, acceptance: { reason: 'Isolated' } });
  });

  test('has no effect until a second person approves, where that is required', async () => {
    const owner = await product.account('PRO', ROOMY);
    const decide = await SUBJECTS[kind](owner);
    await owner.patch('/api/account/policy', { require_acceptance_approval: true }).expect(200);
    const analyst = await member(owner, 'analyst');
    const request = { accepted_until: inDays(30), reason: 'Isolated' };
    expect(triageIn(await decide(analyst, request))).toMatchObject({
      open: true,
      pending_acceptance: { requested_by: analyst.userId },
    });

    const serviceKey = await product.key(owner, { service: true });
    for (const client of [analyst, await product.key(analyst), serviceKey]) {
      expect(await outcome(decide(client, { approve: true }))).toBe('403 FORBIDDEN');
    }
    expect(triageIn(await decide(owner, { approve: true }))).toMatchObject({
      open: false,
      accepted_until: request.accepted_until,
    });
    // A longer term is a new decision.
    expect(
      triageIn(await decide(analyst, { ...request, accepted_until: inDays(300) })).accepted_until,
    ).toBe(request.accepted_until);
    const { entries } = (
      await owner.get('/api/account/audit', { action: kind, actor: owner.email })
    ).body;
    expect(entries[0].changes).toContainEqual({ field: 'status', from: 'open', to: 'accepted' });
  });
});
