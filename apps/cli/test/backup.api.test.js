// One store is backed up, restored elsewhere, and then has its secret rotated.
import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { MAX_EVIDENCE_BYTES } from '#contracts';
import { fileWith, kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { furnish } from '#testing/product/belongings.js';
import { runCommand } from '#testing/product/command.js';
import { Product, SECRET } from '#testing/product/product.js';
import { readBack } from '#testing/product/read-back.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { openStockedProduct, SERVICES } from '#testing/product/stocked-product.js';
import { embeddedStore, newStore, query, serverStore } from '#testing/product/stores.js';

const MARK = 'keepsake';
const NEW_SECRET = 'the-secret-after-the-rotation-0123456789';
const ATTACHED = randomBytes(MAX_EVIDENCE_BYTES);
const ODD_TEXT = 'Line\nbreaks\u2028, \\ "quotes", NULL, {braces} and 𝒳';

let target, source, store, restored, token, email, owned, replies, seedDocument, file, attachedPath;

const owner = () => restored.bearer(token);
const seedOf = async (client) =>
  (await client.get('/api/ai-security/redteam/seed-document', { target_asset_id: owned.asset }))
    .body;

async function succeed(args, env) {
  const { code, output } = await runCommand(args, { BARTIZAN_SECRET: SECRET, ...env });
  if (code !== 0) throw new Error(output);
  return output;
}

async function backUp({ env }) {
  const path = join(newFolder(), 'backup.gz');
  await succeed(['backup', path], env);
  return path;
}

beforeAll(async () => {
  target = await startTarget('openai_chat', BEHAVIOURS.gullible);
  source = await openStockedProduct();
  const account = await source.account('ENTERPRISE');
  ({ token, email } = account);
  owned = await furnish(source, account, MARK, target);
  await account.post(`/api/support/requests/${owned.supportRequest}/messages`, {
    message: ODD_TEXT,
  });
  const files = `/api/ai-security/governance/assessments/${owned.assessment}/files`;
  const attached = await account
    .post(files, { control_id: 'LLM01', name: 'report.pdf', base64: ATTACHED.toString('base64') })
    .expect(201);
  attachedPath = `${files}/${attached.body.id}`;
  [replies, seedDocument] = [await readBack(account, owned, MARK), await seedOf(account)];
  await source.stop();

  // With no server running, its alert waits as a job.
  const listed = ['CVE-2025-90001', 'CVE-2025-90002', 'CVE-2025-90003', 'CVE-2025-90009'];
  const kev = kevFeed(
    '2025-03-02',
    listed.map((id) => kevEntry(id)),
  );
  await succeed(['import', fileWith(kev)], source.env);
  file = await backUp(source);
  store = await newStore();
}, 300_000);

afterAll(async () => {
  target?.close();
  await source?.close();
  await (restored ? restored.close() : store?.drop());
});

test('a backup is private, and never overwrites a file', async () => {
  expect(statSync(file).mode & 0o077).toBe(0);
  const { code, stderr } = await source.run('backup', file);
  expect([code, stderr]).toEqual([1, expect.stringContaining('exists')]);
});

test('a restore that fails names why, and changes nothing', async () => {
  const text = gunzipSync(readFileSync(file)).toString();
  const changed = (bytes) => {
    const path = join(newFolder(), 'changed.gz');
    writeFileSync(path, bytes);
    return [path, '--replace'];
  };
  const attempts = [
    [[file], SECRET, 'Pass --replace'],
    [[file, '--replace'], NEW_SECRET, 'encrypted under another secret'],
    [changed(readFileSync(file).subarray(0, -4)), SECRET, 'damaged or cut short'],
    [changed(text), SECRET, 'is not gzipped'],
    [changed(gzipSync(text.replace('\n', '\n\n["stray"]\n'))), SECRET, 'line 3 of the backup'],
    [changed(gzipSync(text.replace(/^\["usr_.*\n/m, '$&$&'))), SECRET, 'duplicate key'],
    [changed(gzipSync(text.replace('"migrations":[', '"migrations":["Next1",'))), SECRET, 'later'],
  ];
  for (const [args, BARTIZAN_SECRET, reason] of attempts) {
    const { code, stderr } = await runCommand(['restore', ...args], {
      ...store.env,
      BARTIZAN_SECRET,
    });
    expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
    expect(stderr).not.toContain('argon2');
  }
  const left = gunzipSync(readFileSync(await backUp(store))).toString();
  expect([left.includes('"auth.users"'), left.includes(MARK)]).toEqual([true, false]);
});

test("a restore leaves another program's tables alone", async () => {
  const { env, drop } = await serverStore({ migrated: false });
  onTestFinished(drop);
  await query(env.DATABASE_URL, 'CREATE SCHEMA auth; CREATE TABLE auth.theirs AS SELECT 1 AS id');
  await expect(succeed(['restore', file], env)).rejects.toThrow('Pass --replace');
  expect(await query(env.DATABASE_URL, 'TABLE auth.theirs')).toEqual([{ id: 1 }]);
});

test('a restore gives back all that was stored, also across kinds of database', async () => {
  const between = await embeddedStore();
  await succeed(['restore', file, '--replace'], between.env);
  file = await backUp(between);
  await succeed(['restore', file, '--replace'], store.env);
  const secrets = { BARTIZAN_SECRET: NEW_SECRET, BARTIZAN_SECOND_SECRET: SECRET };
  const env = { ...secrets, BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1' };
  restored = new Product({ services: SERVICES, env });
  await restored.open(store);

  // The import has changed the threats since, and with them the exposure and the reports, which are
  // made as they are read. The waiting job changes the webhook.
  const unchanged = Object.entries(replies).filter(
    ([path]) =>
      !/webhooks|live|triage|playbook|threats|rules|affected-by|exposure|god-mode/.test(path),
  );
  expect(unchanged.length).toBeGreaterThan(15);
  for (const [path, reply] of unchanged) {
    const { body } = await owner().get(path).expect(200);
    expect([path, { ...body, as_of: null }]).toEqual([path, { ...reply, as_of: null }]);
  }
}, 300_000);

test('an attached file comes back byte for byte', async () => {
  const { body } = await owner().get(attachedPath).responseType('blob').expect(200);
  expect(body.equals(ATTACHED)).toBe(true);
});

test('jobs that were waiting run, and new rows follow the old ones', async () => {
  const deliveries = async () =>
    (await owner().get(`/api/v1/intel/webhooks/${owned.webhook}/deliveries`)).body.data.items;
  await expect
    .poll(async () => (await deliveries()).map(({ type }) => type), { timeout: 60_000 })
    .toEqual(['threat.escalated', 'webhook.test']);
});

test('after a rotation the old secret is not needed, and published tokens stay', async () => {
  expect(await succeed(['rotate-secret'], restored.env)).toContain('Encrypted 7 values');
  delete restored.env.BARTIZAN_SECOND_SECRET;
  await restored.restart();

  await owner().get('/api/account').expect(401);
  ({ token } = (await restored.login(email).expect(200)).body);
  const asset = `/api/ai-security/assets/${owned.asset}`;
  expect((await owner().get(asset)).body.verification).toEqual(replies[asset].verification);
  expect(await seedOf(owner())).toEqual(seedDocument);
  await owner().post(`${asset}/scan`).expect(200);
  const sent = await owner().post(`/api/v1/intel/webhooks/${owned.webhook}/test`);
  expect(sent.body.data.status_code).toEqual(expect.any(Number));
}, 300_000);
