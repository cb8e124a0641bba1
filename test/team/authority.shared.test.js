// Generated from the route list: authority must hold when a write is made, not only when it began.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { CVE, furnish, idsInPath } from '#testing/product/belongings.js';
import { holdRequest } from '#testing/product/held-request.js';
import { fill, ROUTES } from '#testing/product/routes.js';
import { bodyFor } from '#testing/product/sample-body.js';
import { member, outcome, product, ROOMY, setTier } from '#testing/product/shared.js';

const FOR_ACCOUNTS = ROUTES.filter(({ access }) => ['session', 'metered'].includes(access.kind));
const WRITES = FOR_ACCOUNTS.filter(({ method, access }) => method !== 'get' && !access.reads);
/** These count requests or name the time of the request, so they differ from one read to the next. */
const NEVER_THE_SAME =
  /auth\/me$|\/export$|\/bundle$|\/(usage|plan)$|taxii2|god-mode|\/report$|\/rules|\/playbook$/;
const NAMES_A_TIME_OR_SCAN = /"(as_of|request_id|last_used_at|last_scan\w+|date)":[^,}]+|scn_\w+/g;

let target;
beforeAll(async () => (target = await startTarget('openai_chat', BEHAVIOURS.refusing)));
afterAll(() => target.close());

const pathOf = (route, owned) => fill(route.path, idsInPath(route.path, owned) ?? [CVE, CVE]);

function hold(client, route, owned) {
  return holdRequest(
    client,
    route.method.toUpperCase(),
    pathOf(route, owned),
    bodyFor(route, owned, target),
  );
}

async function everythingOf(owner, owned) {
  const reads = FOR_ACCOUNTS.filter(
    ({ method, path }) => method === 'get' && !NEVER_THE_SAME.test(path),
  );
  const replies = {};
  for (const route of reads) {
    const { text, body } = await owner.get(pathOf(route, owned), { origin: 'private' });
    // Another test's pipeline run may scan the asset meanwhile.
    const own = body.scans
      ? JSON.stringify(body.scans.filter(({ trigger }) => trigger === 'request'))
      : (text ?? String(body));
    replies[route.name] = own.replace(NAMES_A_TIME_OR_SCAN, '');
  }
  return replies;
}

describe('a write whose body arrives late', () => {
  let owner, owned;
  beforeAll(async () => {
    owner = await product.account('ENTERPRISE', ROOMY);
    owned = await furnish(product, owner, 'held', target);
  });

  const memberPath = ({ userId }) => `/api/account/members/${userId}`;
  const isShared = ({ access }) => !access.personal;
  const takesKey = ({ access }) => access.kind === 'metered';
  const LOSSES = {
    'a demotion': {
      applies: isShared,
      refusal: '403 FORBIDDEN',
      lose: (actor) => owner.patch(memberPath(actor), { role: 'read_only' }),
    },
    'a removal': { lose: (actor) => owner.delete(memberPath(actor)) },
    'a password reset': {
      lose: ({ email }) => product.admin.post('/api/admin/password-reset', { email }),
    },
    'a logout': { lose: (actor) => actor.post('/api/auth/logout') },
    'a revocation': {
      applies: takesKey,
      withKey: true,
      lose: (_, key) => owner.delete(`/api/developer/keys/${key.id}`),
    },
    'a downgrade': {
      applies: ({ access }) => access.tier === 'ENTERPRISE',
      refusal: '403 TIER_REQUIRED',
      lose: () => product.admin.patch(`/api/admin/accounts/${owner.id}`, { tier: 'PRO' }),
    },
  };

  test.each(Object.keys(LOSSES))('changes nothing after %s', async (name) => {
    const { applies = () => true, refusal = '401 AUTH_REQUIRED', withKey, lose } = LOSSES[name];
    onTestFinished(() => setTier(owner, 'ENTERPRISE'));
    const actor = await member(owner, 'owner');
    const client = withKey ? await product.key(actor) : actor;
    const routes = WRITES.filter(applies);
    const held = await Promise.all(routes.map((route) => hold(client, route, owned)));
    // Long enough for the gate to have let them all in.
    await sleep(500);
    expect(routes.filter((_, at) => held[at].isAnswered())).toEqual([]);
    await lose(actor, client).expect(200);
    const before = await everythingOf(owner, owned);

    // One at a time, as a busy machine would shed some of so many at once.
    const outcomes = [];
    for (const request of held) outcomes.push(await outcome(request.finish()));
    const wrong = routes.flatMap(({ name }, at) =>
      outcomes[at] === refusal ? [] : `${name}: ${outcomes[at]}`,
    );
    expect(wrong).toEqual([]);
    expect(await everythingOf(owner, owned)).toEqual(before);
  });

  // This shows that each refusal above was of the caller, and not of a wrong id or body.
  test('is made if its caller keeps their authority', async () => {
    const actor = await member(owner, 'owner');
    const turn = ({ method }) => ['patch', 'put', 'post', 'delete'].indexOf(method);
    // The account itself is deleted in deletion.api.test.js.
    const routes = WRITES.filter(
      (route) => isShared(route) && route.name !== 'DELETE /api/account',
    ).toSorted((a, b) => turn(a) - turn(b) || b.path.length - a.path.length);
    const before = await everythingOf(owner, owned);
    const refused = [];
    for (const route of routes) {
      const { status, body } = await (await hold(actor, route, owned)).finish();
      if (status >= 400 && status !== 409) refused.push(`${route.name}: ${body.message}`);
    }
    expect(refused).toEqual([]);
    expect(routes.length).toBeGreaterThan(40);
    expect(await everythingOf(owner, owned)).not.toEqual(before);
  });
});

test('of two owners who demote each other at once, one stays', async () => {
  const founder = await product.account('ENTERPRISE', ROOMY);
  for (let round = 0; round < 5; round++) {
    const pair = [await member(founder, 'owner'), await member(founder, 'owner')];
    const demote = (by, whom) =>
      outcome(by.patch(`/api/account/members/${whom.userId}`, { role: 'analyst' }));
    const outcomes = await Promise.all([demote(...pair), demote(...pair.toReversed())]);
    expect(outcomes.sort()).toEqual([200, '403 FORBIDDEN']);
  }
});
