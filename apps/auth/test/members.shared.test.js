import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { PASSWORD } from '#testing/product/product.js';
import { member, outcome, product, ROOMY, setTier } from '#testing/product/shared.js';

const INVITATIONS = '/api/account/invitations';
const MEMBERS = '/api/account/members';
const WATCHLISTS = '/api/v1/intel/watchlists';
const WATCHLIST = { entries: [{ vendor: 'Example' }] };

const newEmail = () => `${randomUUID()}@example.com`;
const invite = async (owner, email = newEmail(), role = undefined) =>
  (await owner.post(INVITATIONS, { email, role }).expect(201)).body;
const accept = ({ token }) =>
  product.anonymous.post('/api/auth/accept-invitation', { token, password: PASSWORD });
const userIdOf = async (client) => (await client.get('/api/account').expect(200)).body.user.id;

test("an invited member chooses a password and works on the account's data", async () => {
  const owner = await product.account('PRO');
  await owner.post(WATCHLISTS, WATCHLIST).expect(201);
  const invitation = await invite(owner);
  const listed = (await owner.get(INVITATIONS)).body.invitations;
  expect(listed).toEqual([{ ...invitation, token: undefined, role: 'analyst' }]);

  await accept(invitation).expect(201);
  const analyst = product.bearer((await product.login(invitation.email).expect(200)).body.token);
  expect((await analyst.get(WATCHLISTS)).body.data.items).toHaveLength(1);
  expect((await analyst.get('/api/account')).body).toMatchObject({
    id: owner.id,
    tier: 'PRO',
    user: { email: invitation.email, role: 'analyst' },
  });
  expect((await analyst.get(MEMBERS)).body.members.map(({ role }) => role)).toEqual([
    'owner',
    'analyst',
  ]);
  expect((await owner.get(INVITATIONS)).body.total).toBe(0);
});

test('a token works once, and not after it is withdrawn or replaced', async () => {
  const owner = await product.account('PRO');
  const [used, withdrawn, replaced] = await inParallel(3, () => invite(owner));
  expect(countStatuses(await inParallel(4, () => accept(used)))).toEqual({ 201: 1, 400: 3 });

  await owner.delete(`${INVITATIONS}/${withdrawn.id}`).expect(200);
  const again = await invite(owner, replaced.email);
  expect(await outcome(accept(withdrawn))).toBe('400 INVALID_CREDENTIALS');
  expect(await outcome(accept(replaced))).toBe('400 INVALID_CREDENTIALS');
  expect(await outcome(accept(again))).toBe(201);
});

test("an invitation cannot take over another account's user", async () => {
  const [owner, other] = [await product.account('PRO'), await product.account()];
  expect(await outcome(accept(await invite(owner, other.email)))).toBe(201);
  expect((await other.get('/api/account')).body.id).toBe(other.id);
  expect(await outcome(owner.post(INVITATIONS, { email: owner.email }))).toBe('409 CONFLICT');
});

test("an analyst manages their own keys, and neither members nor others' keys", async () => {
  const owner = await product.account('PRO');
  const analyst = await member(owner, 'analyst');
  const [ownersKey, analystsKey] = [await product.key(owner), await product.key(analyst)];
  const keysOf = async (client) => (await client.get('/api/developer/keys')).body.keys;
  expect(await keysOf(owner)).toHaveLength(2);
  expect(await keysOf(analyst)).toMatchObject([{ id: analystsKey.id }]);

  const tries = [
    analyst.post(`/api/developer/keys/${ownersKey.id}/rotate`),
    analyst.patch(`${MEMBERS}/${analyst.userId}`, { role: 'owner' }),
    analyst.post(INVITATIONS, { email: newEmail(), role: 'owner' }),
    analyst.get('/api/account/audit'),
  ];
  expect(await Promise.all(tries.map(outcome))).toEqual([
    '404 NOT_FOUND',
    ...Array(3).fill('403 FORBIDDEN'),
  ]);
});

test("a member's keys follow their role, and end when the member is removed", async () => {
  const owner = await product.account('PRO');
  const analyst = await member(owner, 'analyst');
  const key = await product.key(analyst);
  await key.post(WATCHLISTS, WATCHLIST).expect(201);

  await owner.patch(`${MEMBERS}/${analyst.userId}`, { role: 'read-only' }).expect(200);
  expect(await outcome(key.post(WATCHLISTS, WATCHLIST))).toBe('403 FORBIDDEN');
  expect(await outcome(key.get(WATCHLISTS))).toBe(200);

  const removed = await owner.delete(`${MEMBERS}/${analyst.userId}`).expect(200);
  expect(removed.body.revoked_keys).toBe(1);
  expect(await outcome(key.get(WATCHLISTS))).toBe('401 AUTH_REQUIRED');
  expect(await outcome(analyst.get(WATCHLISTS))).toBe('401 AUTH_REQUIRED');
  expect(await outcome(product.login(analyst.email))).toBe('400 INVALID_CREDENTIALS');
  expect((await owner.get(WATCHLISTS)).body.data.items).toHaveLength(1);
  expect(await outcome(accept(await invite(owner, analyst.email)))).toBe(201);
});

test('an account keeps an owner, even when two step down at once', async () => {
  const owner = await product.account('PRO');
  const second = await member(owner, 'owner');
  const stepDown = async (client) =>
    client.patch(`${MEMBERS}/${await userIdOf(client)}`, { role: 'analyst' });
  expect(countStatuses(await Promise.all([owner, second].map(stepDown)))).toEqual({
    200: 1,
    409: 1,
  });
});

test('a removed owner cannot return by an invitation that they kept', async () => {
  const owner = await product.account('PRO');
  const second = await member(owner, 'owner');
  const kept = await invite(second, newEmail(), 'owner');
  await owner.delete(`${MEMBERS}/${second.userId}`).expect(200);
  expect(await outcome(accept(kept))).toBe('400 INVALID_CREDENTIALS');
});

test('a read-only member can scan and look up, and saves no playbook by reading it', async () => {
  const owner = await product.account('PRO');
  const reader = await member(owner, 'read_only');
  await reader.post('/api/vibe-code/scan', { code: 'eval(input())' }).expect(200);
  await reader.post('/api/v1/intel/iocs/lookup', { values: ['bad-one.example'] }).expect(200);
  const playbook = await reader.get('/api/threat-intel/CVE-2025-90001/playbook').expect(200);
  expect(playbook.body.persisted).toBe(false);
  expect((await owner.get('/api/threat-intel/playbooks/history')).body.history).toEqual([]);
});

test('below PRO only owners get in, and an upgrade brings the others back', async () => {
  const owner = await product.account('PRO', ROOMY);
  const analyst = await member(owner, 'analyst');
  const pending = await invite(owner);
  await setTier(owner, 'STARTER');
  expect(await outcome(analyst.get('/api/v1/intel/live'))).toBe('403 TIER_REQUIRED');
  expect(await outcome(accept(pending))).toBe('403 TIER_REQUIRED');
  expect(await outcome(analyst.get('/api/account'))).toBe(200);
  expect(await outcome(owner.get('/api/v1/intel/live'))).toBe(200);

  await setTier(owner, 'PRO');
  expect(await outcome(analyst.get('/api/v1/intel/live'))).toBe(200);
  expect(await outcome(accept(pending))).toBe(201);
});
