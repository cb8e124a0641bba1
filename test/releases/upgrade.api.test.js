import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { hash } from '@node-rs/argon2';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { runCommand } from '#testing/product/command.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, Product } from '#testing/product/product.js';
import { SERVICES } from '#testing/product/stocked-product.js';
import { embeddedStore, query, SEPARATE_PROCESSES, serverStore } from '#testing/product/stores.js';
import { recorded, RELEASES } from './releases.js';

async function onServer(sql) {
  const store = await serverStore({ migrated: false });
  await query(store.env.DATABASE_URL, sql);
  const { code, output } = await runCommand(['migrate'], store.env);
  if (code !== 0) throw new Error(output);
  return store;
}

/** Emptying a copy is much quicker than creating a database. `serve` then migrates it. */
async function embedded(sql) {
  const store = await embeddedStore();
  const db = await PGlite.create(join(store.env.BARTIZAN_DATA_DIR, 'database'));
  const ours = "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_|public)'";
  const { rows } = await db.query(ours);
  await db.exec(`DROP SCHEMA ${rows.map(({ nspname }) => nspname).join()} CASCADE; ${sql}`);
  await db.close();
  return store;
}

/** Whether a saved playbook is stale depends on what this release would write, and is not stored. */
function withoutStaleness({ stale, changes, ...reply }) {
  if (reply.history) return { ...reply, history: reply.history.map(withoutStaleness) };
  return reply.playbook_id
    ? reply
    : { ...reply, ...(stale !== undefined && { stale }), ...(changes && { changes }) };
}

/** A report also lists, as not tested, the kinds of attack that were added after its engagement. */
function withLaterGaps(reply) {
  const widened = ({ what, why }) => ({ what: expect.stringContaining(what), why });
  return reply.not_tested ? { ...reply, not_tested: reply.not_tested.map(widened) } : reply;
}

/** A grade's reasons are worded when it is read. Their figures come from what is stored. */
function withReasonsByFigures(reply) {
  if (!reply.overall_posture) return reply;
  const byFigures = (reason) => {
    const figures = reason.match(/\d+/g);
    return figures ? expect.stringMatching(`^\\D*${figures.join('\\D+')}\\D*$`) : reason;
  };
  const reasons = reply.overall_posture.reasons.map(byFigures);
  return { ...reply, overall_posture: { ...reply.overall_posture, reasons } };
}

/** 0.3.0 had no check on common passwords, and let this user choose `password`. */
const carelessUser = async () => `
  INSERT INTO auth.accounts (id, tier, limits, disabled, created_at)
  VALUES ('acc_careless', 'FREE', '{}', false, now());
  INSERT INTO auth.users (id, account_id, email, password_hash, role, created_at)
  VALUES ('usr_careless', 'acc_careless', 'careless@example.com', '${await hash('password')}', 'owner', now());`;

describe.each(RELEASES)('the data of release %s', (release) => {
  const record = JSON.parse(recorded(release, 'record.json'));
  const hasCarelessUser = release === '0.3.0';
  const product = new Product({
    services: SERVICES,
    clock: true,
    env: { BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1' },
  });

  beforeAll(async () => {
    const load = SEPARATE_PROCESSES ? onServer : embedded;
    const sql = recorded(release, 'database.sql') + (hasCarelessUser ? await carelessUser() : '');
    await product.open(await load(sql), record.at);
  });
  afterAll(() => product.close());

  test.each(Object.entries(record.replies))('still gives %s', async (path, reply) => {
    const stored = withReasonsByFigures(withLaterGaps(withoutStaleness(reply)));
    const { body } = await product.bearer(record.token).get(path).expect(200);
    // On some routes these are the time of the request.
    const times = ['as_of', 'exposure_as_of']
      .filter((name) => stored[name])
      .map((name) => [name, expect.any(String)]);
    expect(body).toMatchObject({ ...stored, ...Object.fromEntries(times) });
  });

  test('has the exposure of its assets', async () => {
    const { body } = await product.bearer(record.token).get('/api/v1/intel/exposure').expect(200);
    expect(body.data.coverage.assets_pending).toBe(0);
    expect(body.data.items).toContainEqual(
      expect.objectContaining({ id: 'CVE-2025-90001', basis: 'component' }),
    );
  });

  test('still takes its password and key', async () => {
    expect((await product.login(record.email)).status).toBe(200);
    expect((await product.bearer(record.key).get('/api/v1/auth/me')).status).toBe(200);
  });

  test.runIf(hasCarelessUser)('still takes a common password', async () => {
    expect((await product.login('careless@example.com', 'password')).status).toBe(200);
  });

  // This decrypts the asset's description, and gives 100 only if the asset still counts as scanned.
  test('has an asset that can be scored again', async () => {
    const owner = product.bearer(record.token);
    const asset = `/api/ai-security/assets/${record.owned.asset}`;
    const { findings } = (await owner.get('/api/ai-security/findings?limit=100')).body;
    for (const { id } of findings) {
      await owner.patch(`${asset}/triage`, { finding_id: id, status: 'not_affected' }).expect(200);
    }
    expect((await owner.get(asset)).body.security_score).toBe(100);
  });

  test('raises an alert for what a source that it had loaded gains', async () => {
    const owner = product.bearer(record.token);
    const receiver = await startTarget('openai_chat', BEHAVIOURS.refusing);
    onTestFinished(receiver.close);
    const hook = { url: receiver.endpoint, events: ['threat.escalated'] };
    await owner.post('/api/v1/intel/webhooks', hook).expect(201);

    const entries = ['90001', '90002', '90003', '90009'].map((id) => kevEntry(`CVE-2025-${id}`));
    await importer(() => product.urls[0], ADMIN_KEY)(kevFeed('2025-03-02', entries));
    await expect.poll(() => receiver.requests.join(), { timeout: 60_000 }).toContain('90009');
  });

  // Postgres opens no folder of another major version, so a PGlite with a new one needs an upgrade step.
  test.skipIf(SEPARATE_PROCESSES)('is in the format of the embedded database', () => {
    const file = join(product.env.BARTIZAN_DATA_DIR, 'database/PG_VERSION');
    expect(readFileSync(file, 'utf8').trim()).toBe(record.embeddedFormat);
  });
});
