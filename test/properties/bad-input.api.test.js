// Sends generated input to every route. For a deeper search, set PROPERTY_RUNS and PROPERTY_SEED.
import { crc32 } from 'node:zlib';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { CVE, furnish, idsInPath } from '#testing/product/belongings.js';
import { PASSWORD } from '#testing/product/product.js';
import { fill, OPENAPI, ROUTES } from '#testing/product/routes.js';
import { openStockedProduct } from '#testing/product/stocked-product.js';
import { requests } from './inputs.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 20);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);

const ajv = addFormats(new Ajv({ strict: false }));
const validators = new Map();

let product, target, owner, owned, spare, runId, jobId, allowedId;
const succeeded = new Set();

beforeAll(async () => {
  product = await openStockedProduct({ env: { BARTIZAN_FAILED_LOGINS_PER_ADDRESS: '1000000' } });
  target = await startTarget('openai_chat', BEHAVIOURS.refusing);
  [owner, spare] = [await product.account('ENTERPRISE'), await product.account()];
  owned = await furnish(product, owner, 'sample', target);
  runId = (await product.admin.post('/api/orchestrator/god-mode/run')).body.job_id;
  const run = () => product.admin.get(`/api/orchestrator/god-mode/jobs/${runId}`);
  await vi.waitUntil(async () => (await run()).body.status === 'completed', 100_000);
  jobId = (await product.admin.get('/api/admin/jobs', { status: 'completed' })).body.jobs[0].id;
  const allowed = await product.admin.post('/api/admin/allow-list', { value: 'allowed.example' });
  allowedId = allowed.body.id;
});

afterAll(async () => {
  target?.close();
  await product?.close();
});

function idsFor({ path }) {
  const others = [
    ['/taxii2/', 'indicators', 'indicator--00000000-0000-4000-8000-000000000000'],
    ['/api/admin/accounts/', spare.id],
    ['/api/admin/jobs/', jobId],
    ['/api/admin/allow-list/', allowedId],
    ['/api/admin/sources/', 'urlhaus'],
    ['/api/admin/support/', owned.supportRequest],
    ['/api/orchestrator/', runId],
    ['/api/ai-security/governance/frameworks/', 'eu-ai-act'],
  ];
  const [, ...ids] = others.find(([start]) => path.startsWith(start)) ?? [null, CVE, CVE];
  return (idsInPath(path, owned) ?? ids).slice(0, path.split('{').length - 1);
}

const knownValues = ({ path }) => ({
  ...(/login|reset/.test(path) && { email: spare.email }),
  ...(path.includes('/tenants/') && { confirm: owned.tenant }),
  mcp_config: { tools: ['read_file'] },
  value: 'harmless.example',
  endpoint: target.endpoint,
  url: target.endpoint,
  website: target.endpoint,
  target_asset_id: owned.asset,
  asset_id: owned.asset,
  finding_id: owned.finding,
  threat_id: CVE,
  watchlist: owned.watchlist,
  with: owned.earlierEngagement,
  control_id: 'LLM01',
  base64: btoa('A file'),
  owner: 'me',
  password: PASSWORD,
});

/** Signing out ends the session, so that route gets a new one each time. */
async function clientFor({ access, name }) {
  if (access.kind === 'admin') return product.admin;
  if (name !== 'POST /api/auth/logout') return owner;
  return product.bearer((await product.login(owner.email)).body.token);
}

function schemaErrors(schema, body) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ ...schema, components: OPENAPI.components }));
  }
  const validate = validators.get(schema);
  return validate(body) ? null : ajv.errorsText(validate.errors);
}

/** What is wrong with a reply, or null. */
function faultIn(route, { status, headers, type, body: bytes }) {
  const text = String(bytes);
  if (status >= 500) return `${status} ${text} ${JSON.stringify(logged(headers['x-request-id']))}`;
  const content = route.responses[status]?.content;
  if (!content) return `${status} is not documented: ${text}`;
  const listed = Object.keys(content).find((one) => one.startsWith(type));
  if (!listed) return `${type} is not documented`;
  return /[/+]json$/.test(type) ? schemaErrors(content[listed].schema, JSON.parse(text)) : null;
}

const logged = (id) => product.logs().find((line) => line.request_id === id && line.err)?.err;

// Things are read before they are changed, and changed before they are deleted.
const turn = ({ method }) => ['get', 'patch', 'put', 'post', 'delete'].indexOf(method);
const IN_ORDER = ROUTES.toSorted((a, b) => turn(a) - turn(b) || b.path.length - a.path.length);

const CASES = IN_ORDER.map((route) => [route.name, route]);

test.each(CASES)('%s never fails, and keeps to its schema', async (_, route) => {
  const property = fc.asyncProperty(
    requests(route, idsFor(route), knownValues(route)),
    async ({ ids, query, body }) => {
      const client = await clientFor(route);
      const path = `${fill(route.path, ids)}?${query}`;
      const response = await client.request(route.method, path, body).responseType('blob');
      if (response.ok) succeeded.add(route.name);
      expect(faultIn(route, response)).toBeNull();
    },
  );
  await fc.assert(property, { numRuns: RUNS, seed: crc32(route.name, SEED), endOnFailure: true });
});

/** These pass only with a one-time code or a sign-on provider, which their own tests have. */
const NEEDS_CODE_OR_PROVIDER = /\/auth\/(sso\/(start|callback|session)|totp\/(?!setup))/;

test('the input was good enough to get through on most routes', () => {
  const names = ROUTES.map(({ name }) => name).filter((name) => !NEEDS_CODE_OR_PROVIDER.test(name));
  const never = names.filter((name) => !succeeded.has(name));
  expect(never.length, never.join('\n')).toBeLessThan(names.length / 10);
});
