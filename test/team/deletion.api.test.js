// The tables come from Postgres's catalogue, so a new one is searched without being listed here.
import { TOTP } from 'otpauth';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { STORING_SERVICES } from '#contracts';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { allRows } from '#testing/product/all-rows.js';
import { furnish } from '#testing/product/belongings.js';
import { recordsIn, unzipped } from '#testing/product/download.js';
import { PASSWORD } from '#testing/product/product.js';
import { readBack } from '#testing/product/read-back.js';
import { openStockedProduct } from '#testing/product/stocked-product.js';

const [DOOMED, KEPT] = ['doomed', 'keepsake'];
const patiently = { timeout: 100_000, interval: 250 };

let product, target, doomed, kept, ofDoomed, ofKept, signs;

async function runPipeline() {
  const { job_id } = (await product.admin.post('/api/orchestrator/god-mode/run')).body;
  await vi.waitUntil(
    async () =>
      (await product.admin.get(`/api/orchestrator/god-mode/jobs/${job_id}`)).body.status ===
      'completed',
    patiently,
  );
}

/** So many that deleting them is still under way when the reply has come. */
async function addIndicators(client) {
  for (let part = 0; part < 4; part++) {
    const indicators = Array.from({ length: 1000 }, (_, at) => ({
      value: `${DOOMED}-${part}-${at}.example`,
    }));
    expect((await client.post('/api/v1/intel/iocs/private', { indicators })).ok).toBe(true);
  }
}

beforeAll(async () => {
  product = await openStockedProduct();
  target = await startTarget('openai_chat', BEHAVIOURS.gullible);
  [doomed, kept] = [await product.account('ENTERPRISE'), await product.account('ENTERPRISE')];
  ofDoomed = await furnish(product, doomed, DOOMED, target);
  ofKept = await furnish(product, kept, KEPT, target);
  const within = product.client({ ...doomed.headers, 'x-tenant-id': ofDoomed.tenant });
  await within
    .post('/api/v1/intel/watchlists', { name: DOOMED, entries: [{ vendor: 'Example' }] })
    .expect(201);
  await addIndicators(doomed);
  await runPipeline();
  const { secret } = (await doomed.post('/api/auth/totp/setup', { password: PASSWORD })).body;
  const { user } = (await doomed.get('/api/account')).body;
  await doomed
    .post('/api/auth/totp/confirm', { code: new TOTP({ secret }).generate() })
    .expect(200);
  signs = [
    DOOMED,
    doomed.id,
    doomed.email,
    user.id,
    ...Object.values(ofDoomed).filter((id) => /^[a-z]+_\w{12}/.test(id)),
  ];
});

afterAll(async () => {
  target?.close();
  await product?.close();
});

const naming = (rows, words) =>
  rows.filter(({ text }) => words.some((word) => text.includes(word)));
const tablesOf = (rows) => [...new Set(rows.map(({ table }) => table))];

test("the export has the account's rows, files and log, and no credential or other account", async () => {
  const files = await unzipped(doomed.get('/api/account/export'));
  expect(
    recordsIn(files['tables/auth.accounts.ndjson'])
      .map(({ id }) => id)
      .sort(),
  ).toEqual([doomed.id, ofDoomed.tenant].sort());
  expect(String(files[`evidence/${ofDoomed.file}-${DOOMED}.txt`])).toBe(DOOMED);
  expect(String(files[`audit/${doomed.id}.ndjson`])).toContain('asset.registered');
  const text = Object.values(files).join('\n');
  expect(new Set(text.match(/doomed-\d-\d+\.example/g)).size).toBe(4000);
  expect([KEPT, kept.id, 'argon2', 'hash"'].filter((word) => text.includes(word))).toEqual([]);
});

test('only an owner who confirms it with their password can delete', async () => {
  const remove = async (body) => (await doomed.request('delete', '/api/account', body)).body.code;
  expect(await remove({ confirm: kept.id, password: PASSWORD })).toBe('VALIDATION_ERROR');
  expect(await remove({ confirm: doomed.id })).toBe('VALIDATION_ERROR');
  expect(await remove({ confirm: doomed.id, password: 'a guess' })).toBe('INVALID_CREDENTIALS');
});

test('after a kill half-way, nothing is left but the entry of the deletion, and others lose nothing', async () => {
  const keptReplies = async () =>
    Object.entries(await readBack(kept, ofKept, KEPT)).map(([path, reply]) => [
      path,
      JSON.stringify(reply).replace(/"(\w*as_of|generated_at)":"[^"]+"/g, ''),
    ]);
  const before = await keptReplies();
  await product.admin.delete(`/api/admin/accounts/${doomed.id}`).expect(200);
  await product.stop('SIGKILL');
  const halfWay = await allRows(product.env);
  expect(tablesOf(naming(halfWay, signs))).not.toContain('auth.users');
  expect(naming(halfWay, signs).length).toBeGreaterThan(100);

  await product.start();
  await doomed.get('/api/account').expect(401);
  for (const service of STORING_SERVICES) {
    const done = () =>
      product.admin.get('/api/admin/jobs', {
        queue: `account-deleted.${service}`,
        status: 'completed',
      });
    await vi.waitUntil(async () => (await done()).body.jobs.length > 0, patiently);
  }
  expect(await keptReplies()).toEqual(before);
  await product.stop();

  const rows = await allRows(product.env);
  expect(
    naming(rows, signs).map(({ table, text }) => [table, JSON.parse(text).action ?? text]),
  ).toEqual([['auth.audit_log', 'account.deleted']]);
  const countsOfKept = (all) =>
    tablesOf(naming(all, [KEPT]))
      .sort()
      .map((table) => [table, naming(all, [KEPT]).filter((row) => row.table === table).length]);
  expect(countsOfKept(rows)).toEqual(countsOfKept(halfWay));
}, 300_000);
