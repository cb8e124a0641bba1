import { beforeAll, expect, test } from 'vitest';
import { outcome, product, ROOMY, setTier, tenant } from '#testing/product/shared.js';

const BRANDING = '/api/account/branding';
const OBJECTS = '/taxii2/intel/collections/indicators/objects/';
const PUBLISHER = {
  name: `Acme "SOC" <script>$& $'`,
  website: 'https://soc.example/',
  contact: 'soc@example.com',
};

let acme;

const json = async (client, path, query) => {
  const response = await client.get(path, query).responseType('blob').expect(200);
  return JSON.parse(response.body);
};
const publisherFor = async (client) => (await json(client, '/api/v1/intel/top-threats')).publisher;

beforeAll(async () => {
  acme = await product.account('ENTERPRISE');
  await acme.put(BRANDING, PUBLISHER).expect(200);
});

test.each([
  '/api/v1/intel/top-threats',
  '/api/v1/intel/live',
  '/api/v1/intel/iocs',
  '/api/v1/intel/ransomware',
  '/api/ai-security/threat-feed',
  '/api/threat-intel/CVE-2025-90001/playbook',
  '/api/orchestrator/god-mode/ciso',
])('%s names its publisher, to that account only', async (path) => {
  expect((await json(acme, path)).publisher).toEqual(PUBLISHER);
  expect(await json(await product.account('ENTERPRISE'), path)).not.toHaveProperty('publisher');
});

test('a printable report gets a letterhead, as text', async () => {
  const { text } = await acme.get('/api/orchestrator/god-mode/ciso?format=html').expect(200);
  expect(text).toContain('<strong>Acme &quot;SOC&quot; &lt;script&gt;$&amp; $&#39;</strong>');
  expect(text).toContain('<a href="https://soc.example/"');
  expect(text).not.toContain('<script>');
});

test('STIX objects are made by the identity in their bundle, and keep their credits', async () => {
  const { objects } = await json(acme, '/api/v1/intel/iocs', { format: 'stix' });
  const identities = objects.filter(({ type }) => type === 'identity');
  expect(identities).toMatchObject([{ name: PUBLISHER.name, identity_class: 'organization' }]);
  const indicator = objects.find(({ type }) => type === 'indicator');
  expect(indicator.created_by_ref).toBe(identities[0].id);
  expect(indicator.external_references[0].source_name).toMatch(/ThreatFox/);
});

test('TAXII bears the name, and each page brings the identity within its limit', async () => {
  expect(await json(acme, '/taxii2/')).toMatchObject({
    title: PUBLISHER.name,
    contact: PUBLISHER.contact,
  });
  const pages = [await json(acme, OBJECTS, { limit: 3 })];
  pages.push(await json(acme, OBJECTS, { limit: 3, next: pages[0].next }));
  expect(pages.map(({ objects }) => objects.map(({ type }) => type))).toEqual([
    ['identity', 'indicator', 'indicator'],
    ['identity', 'indicator'],
  ]);

  const [identity] = pages[0].objects;
  expect((await json(acme, `${OBJECTS}${identity.id}/`)).objects).toEqual([identity]);
  expect((await json(acme, OBJECTS, { 'match[type]': 'indicator' })).objects).toHaveLength(3);
});

test("tenants carry their parent's branding only if it says so, and their own first", async () => {
  const parent = await product.account('ENTERPRISE');
  const north = await tenant(parent);
  const key = await product.key(north);
  await parent.put(BRANDING, { name: 'Parent' }).expect(200);
  expect(await publisherFor(key)).toBeUndefined();
  await parent.put(BRANDING, { name: 'Parent', apply_to_tenants: true }).expect(200);
  expect((await publisherFor(key)).name).toBe('Parent');
  await north.put(BRANDING, { name: 'North' }).expect(200);
  expect([(await publisherFor(key)).name, (await publisherFor(north)).name]).toEqual([
    'North',
    'North',
  ]);
});

test('a lower tier carries no branding, and gets it back with the tier', async () => {
  const owner = await product.account('ENTERPRISE', ROOMY);
  await owner.put(BRANDING, PUBLISHER).expect(200);
  await setTier(owner, 'PRO');
  expect(await publisherFor(owner)).toBeUndefined();
  await setTier(owner, 'ENTERPRISE');
  expect(await publisherFor(owner)).toEqual(PUBLISHER);
  await owner.delete(BRANDING).expect(200);
  expect(await publisherFor(owner)).toBeUndefined();
});

test('a website must be http or https', async () => {
  const refused = acme.put(BRANDING, { name: 'Acme', website: 'javascript:alert(1)' });
  expect(await outcome(refused)).toBe('400 VALIDATION_ERROR');
});
