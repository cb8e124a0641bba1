import { expect, test } from 'vitest';
import { outcome, product } from '#testing/product/shared.js';

const OWN = '/api/support/requests';
const ALL = '/api/admin/support/requests';
const ASKED = { subject: 'Are we exposed?', message: 'We run it.', threat_id: 'cve-2025-90001' };

test('the operator answers a request, and both sides see the thread', async () => {
  const caller = await product.account('ENTERPRISE');
  const { id } = (await caller.post(OWN, ASKED).expect(201)).body;
  const waiting = (await product.admin.get(ALL, { status: 'open', limit: 100 })).body.requests;
  expect(waiting.find((request) => request.id === id)).toMatchObject({
    account_id: caller.id,
    threat_id: 'CVE-2025-90001',
  });

  await product.admin.post(`${ALL}/${id}/messages`, { message: 'Yes. Patch.' }).expect(201);
  const thread = (await caller.get(`${OWN}/${id}`).expect(200)).body;
  expect(thread).toMatchObject({
    status: 'answered',
    messages: [
      { from: 'account', author: caller.email, message: 'We run it.' },
      { from: 'operator', author: null, message: 'Yes. Patch.' },
    ],
  });
  expect((await product.admin.get(`${ALL}/${id}`)).body).toEqual(thread);
});

test('a new message opens a closed request again', async () => {
  const caller = await product.account('ENTERPRISE');
  const about = { ...ASKED, threat_id: undefined, indicator: 'bad-one[.]example' };
  const { id } = (await caller.post(OWN, about).expect(201)).body;
  await caller.patch(`${OWN}/${id}`, { status: 'closed' }).expect(200);
  expect((await caller.get(OWN, { status: 'open' })).body.total).toBe(0);
  await caller.post(`${OWN}/${id}/messages`, { message: 'It is back.' }).expect(201);
  expect((await caller.get(OWN)).body.requests).toMatchObject([{ id, status: 'open' }]);
});

test('a request is about a threat or an indicator', async () => {
  const caller = await product.account('ENTERPRISE');
  const aboutNothing = caller.post(OWN, { ...ASKED, threat_id: undefined });
  expect(await outcome(aboutNothing)).toBe('400 VALIDATION_ERROR');
});
