// Generated from the route list, so that a new route is covered or fails the first test.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TIERS } from '#contracts';
import { register } from '#testing/builders/assets.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { CVE, furnish, idsInPath } from '#testing/product/belongings.js';
import { PASSWORD } from '#testing/product/product.js';
import { fill, ROUTES } from '#testing/product/routes.js';
import { member, outcome, product, ROOMY, setTier, tenant } from '#testing/product/shared.js';

const FOR_ACCOUNTS = ROUTES.filter(({ access }) => ['session', 'metered'].includes(access.kind));
const BY_OWNED_ID = FOR_ACCOUNTS.filter(({ path }) => idsInPath(path, {}));

/** Paths whose ids name public things. What an account keeps under them is found by its mark. */
const PUBLIC_IDS = /^\/taxii2\/|\/(threats|threat-intel|affected-by|frameworks)\/\{id\}/;

/** Besides those about the user, the only routes that are no GET and that a read-only member may use. */
const NO_WRITES = [
  'POST /api/vibe-code/scan',
  'POST /api/v1/intel/iocs/lookup',
  'POST /api/ai-security/agents/scan',
  'POST /api/mcp-security/scan',
];

/** A value for each required field, so that no refusal is only one of the input. */
const validValues = (owned) => ({
  role: 'analyst',
  status: 'closed',
  message: 'Hello',
  answers: [{ control_id: 'LLM01', status: 'implemented' }],
  finding_id: owned.finding,
  control_id: 'LLM01',
  name: 'Changed',
  base64: btoa('Changed'),
  confirm: owned.tenant ?? 'none',
  framework_id: 'owasp-llm',
  ai_use_cases: ['A chat bot'],
});

/** The fields of queries and bodies that name something owned. */
const references = (owned) => ({
  watchlist: owned.watchlist,
  asset_id: owned.asset,
  asset_ids: [owned.asset],
  target_asset_id: owned.asset,
  with: owned.earlierEngagement,
  delivery_id: owned.delivery,
});
/** They go with a target of the caller's own, so they have a test to themselves. */
const HELPER_ASSETS = ['attacker_asset_id', 'judge_asset_id'];
const PUBLIC_REFERENCES = ['threat_id', 'framework_id', 'finding_id', 'control_id'];

const fieldsOf = ({ query, body }) => [
  ...query.map(({ name }) => name),
  ...Object.keys(body?.properties ?? {}),
];

function call(client, route, owned, more = {}) {
  const path = fill(route.path, idsInPath(route.path, owned) ?? [CVE, CVE]);
  if (route.method === 'get') return client.get(path, more);
  const required = (route.body?.required ?? []).map((name) => [name, validValues(owned)[name]]);
  return client.request(route.method, path, {
    ...Object.fromEntries(required),
    password: PASSWORD,
    ...more,
  });
}

/** The routes whose outcome is not the one expected, so that a failure names them all. */
async function surprises(routes, isExpected, request) {
  const found = [];
  for (const route of routes) {
    const result = await outcome(request(route));
    if (!isExpected(result, route)) found.push(`${route.name}: ${result}`);
  }
  return found;
}

test('every id that a route takes is known to these tests', () => {
  const unknownPaths = FOR_ACCOUNTS.filter(
    ({ path }) => path.includes('{') && !idsInPath(path, {}) && !PUBLIC_IDS.test(path),
  );
  const known = [...Object.keys(references({})), ...HELPER_ASSETS, ...PUBLIC_REFERENCES];
  const unknownFields = FOR_ACCOUNTS.flatMap(fieldsOf).filter(
    (name) => /_ids?$/.test(name) && !known.includes(name),
  );
  expect([unknownPaths.map(({ name }) => name), unknownFields]).toEqual([[], []]);
});

let target;
beforeAll(async () => (target = await startTarget('openai_chat', BEHAVIOURS.refusing)));
afterAll(() => target.close());

describe.each(['an account', 'a tenant'])('what %s owns', (kind) => {
  const mark = `mark${randomUUID().slice(0, 8)}`;
  const others = {};
  let payer, owner, owned, routes;

  beforeAll(async () => {
    payer = await product.account('ENTERPRISE', ROOMY);
    const customer = async () => member(await tenant(payer), 'owner');
    owner = kind === 'a tenant' ? await customer() : payer;
    owned = await furnish(product, owner, mark, target);
    routes = BY_OWNED_ID.filter(({ path }) => idsInPath(path, owned).every(Boolean));
    others['another account'] = await product.account('ENTERPRISE');
    others[kind === 'a tenant' ? 'a sibling tenant' : 'its own tenant'] = await customer();
    if (kind === 'a tenant') others['its parent, without naming it'] = payer;
  });

  test('is not found by its id for anybody else', async () => {
    for (const [who, client] of Object.entries(others)) {
      const isRefused = (result) => result === '404 NOT_FOUND';
      const found = await surprises(routes, isRefused, (route) => call(client, route, owned));
      expect([who, found]).toEqual([who, []]);
    }
  });

  test('is in no reply to anybody else, also when they name it in a field', async () => {
    const secrets = [mark, ...Object.values(owned).filter((id) => /^[a-z]+_/.test(id ?? ''))];
    // An export is compressed, and has the account's tenants too. deletion.api.test.js reads it.
    const reads = FOR_ACCOUNTS.filter(
      ({ method, path }) => method === 'get' && path !== '/api/account/export',
    );
    const naming = FOR_ACCOUNTS.flatMap((route) =>
      Object.entries(references(owned))
        .filter(([name]) => fieldsOf(route).includes(name))
        .map(([name, id]) => [route, { [name]: id }]),
    );
    const leaks = [];
    for (const [who, client] of Object.entries(others)) {
      for (const [route, more] of [...reads.map((route) => [route]), ...naming]) {
        const { status, body, text = String(body) } = await call(client, route, owned, more);
        const tookIt = more && route.method !== 'get' && status !== 404;
        if (tookIt || (status < 400 && secrets.some((secret) => text.includes(secret)))) {
          leaks.push(`${who}: ${route.name} ${status}`);
        }
      }
    }
    expect(leaks).toEqual([]);
  });

  test.each(HELPER_ASSETS)('cannot be the %s of anybody else', async (field) => {
    for (const client of Object.values(others)) {
      const own = await register(client, { endpoint: target.endpoint });
      const input = { target_asset_id: own.asset_id, [field]: owned.asset };
      expect(await outcome(client.post('/api/ai-security/redteam/engage', input))).toBe(
        '404 NOT_FOUND',
      );
    }
  });

  test('cannot be changed by a read-only member, on any route', async () => {
    const reader = await member(owner, 'read_only');
    const writes = FOR_ACCOUNTS.filter(
      ({ method, name }) =>
        method !== 'get' && !name.includes(' /api/auth/') && !NO_WRITES.includes(name),
    );
    const isRefused = (result) => result === '403 FORBIDDEN';
    expect(await surprises(writes, isRefused, (route) => call(reader, route, owned))).toEqual([]);
  });

  test.each(TIERS.slice(0, -1))('is out of reach at once after a downgrade to %s', async (tier) => {
    const isAbove = ({ access }) => TIERS.indexOf(access.tier) > TIERS.indexOf(tier);
    const closed = FOR_ACCOUNTS.filter((route) =>
      kind === 'a tenant' ? !route.access.personal : isAbove(route),
    );
    await setTier(payer, tier);
    const isRefused = (result) => result === '403 TIER_REQUIRED';
    const found = await surprises(closed, isRefused, (route) => call(owner, route, owned));
    await setTier(payer, 'ENTERPRISE');
    expect(found).toEqual([]);
  });

  // This also shows that each refusal above was of the caller, and not of a wrong id or body.
  test('is all still there for its owner, on each of those routes', async () => {
    const turn = ({ method }) => ['get', 'patch', 'put', 'post', 'delete'].indexOf(method);
    const inOrder = routes.toSorted((a, b) => turn(a) - turn(b) || b.path.length - a.path.length);
    const isReached = (result) => typeof result === 'number' || result === '409 CONFLICT';
    expect(await surprises(inOrder, isReached, (route) => call(owner, route, owned))).toEqual([]);
    expect(inOrder.length).toBeGreaterThan(35);
  });
});
