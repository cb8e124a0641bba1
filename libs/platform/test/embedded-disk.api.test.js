import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { connectDatabase, Log, Settings } from '#platform';
import { Command, runCommand } from '#testing/product/command.js';
import { useProduct } from '#testing/product/product.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { embeddedStore, SEPARATE_PROCESSES } from '#testing/product/stores.js';

const WATCHLISTS = '/api/v1/intel/watchlists';
const LOG_SEGMENT_BYTES = 16 * 2 ** 20;

describe.skipIf(SEPARATE_PROCESSES)('the embedded database and its disk', () => {
  let disk;
  const product = useProduct({
    env() {
      disk = newFolder();
      const preload = new URL('../../testing/src/product/disk.js', import.meta.url);
      return { NODE_OPTIONS: `--import=${preload}`, TEST_DISK_FOLDER: disk };
    },
  });
  const write = (account) => account.post(WATCHLISTS, { entries: [{ vendor: 'Example' }] });
  const logSyncs = () =>
    readFileSync(join(disk, 'syncs'), 'utf8')
      .split('\n')
      .filter((size) => Number(size) === LOG_SEGMENT_BYTES).length;

  test('syncs its log before it acknowledges each of ten writes', async () => {
    const account = await product.account('ENTERPRISE');
    for (let count = 0; count < 10; count++) {
      const before = logSyncs();
      await write(account).expect(201);
      expect(logSyncs()).toBeGreaterThan(before);
    }
  });

  test('on a full disk refuses writes and says why, still reads, and recovers', async () => {
    const account = await product.account('ENTERPRISE');
    writeFileSync(join(disk, 'free'), String(LOG_SEGMENT_BYTES - 1));
    const refused = await write(account);
    expect([refused.status, refused.body.message]).toEqual([
      503,
      expect.stringContaining('disk is full'),
    ]);
    expect((await account.get(WATCHLISTS)).body.data.items).toEqual([]);
    const ready = await product.anonymous.get('/health/ready');
    expect([ready.status, ready.body.message]).toEqual([503, expect.stringContaining('disk')]);
    await product.commands[0].printed(/The disk of \S+ has 15 MiB free/);

    const env = { ...product.env, BARTIZAN_DATA_DIR: newFolder() };
    expect(await runCommand(['migrate'], env)).toMatchObject({
      code: 1,
      output: expect.stringContaining('15 MiB free'),
    });

    rmSync(join(disk, 'free'));
    await write(account).expect(201);
    await product.anonymous.get('/health/ready').expect(200);
  });

  test('ends the process when its log cannot be written, and loses nothing acknowledged', async () => {
    const account = await product.account('ENTERPRISE');
    const { body } = await write(account).expect(201);
    writeFileSync(join(disk, 'broken'), '');
    await expect(write(account)).rejects.toThrow();
    const { code, stderr } = await product.commands[0].ended;
    expect([code, stderr]).toEqual([1, expect.stringMatching(/has crashed\. Check the disk of/)]);
    rmSync(join(disk, 'broken'));
    await product.start();
    await account.get(`${WATCHLISTS}/${body.data.id}`).expect(200);
  });
});

test.skipIf(SEPARATE_PROCESSES)('the room of deleted rows is given back unasked', async () => {
  const settings = new Settings({ ...(await embeddedStore()).env, BARTIZAN_LOG_LEVEL: 'silent' });
  const database = await connectDatabase(settings, [], Log.open(settings));
  const query = (sql) => database.dataSource.query(sql);
  const size = async () => Number((await query("SELECT pg_table_size('large') AS size"))[0].size);
  try {
    await query(
      `CREATE TABLE large AS SELECT string_agg(md5(n::text), '') FROM generate_series(1, 40000) n`,
    );
    const full = await size();
    await query('DELETE FROM large');
    await vi.waitFor(async () => expect(await size()).toBeLessThan(full / 10), {
      timeout: 40_000,
      interval: 500,
    });
  } finally {
    await database.close();
  }
});

test.skipIf(SEPARATE_PROCESSES)(
  'a missing secrets.json beside accounts stops the start',
  async () => {
    const env = { ...(await embeddedStore()).env, PORT: '0' };
    const startAndStop = async (more) => {
      const server = new Command(['serve'], { ...env, ...more });
      await server.printed(/is running/);
      const { code, output } = await server.stop();
      return { code, warns: output.includes('under another BARTIZAN_SECRET') };
    };
    expect(await startAndStop()).toEqual({ code: 0, warns: false });
    const file = join(env.BARTIZAN_DATA_DIR, 'secrets.json');
    renameSync(file, `${file}.kept`);
    for (const command of ['serve', 'rotate-secret']) {
      const { code, output } = await runCommand([command], env);
      expect([code, output]).toEqual([1, expect.stringContaining('secrets.json is missing')]);
    }
    // Following the advice must leave no other secret behind, which a later start would take.
    const { BARTIZAN_SECRET } = JSON.parse(readFileSync(`${file}.kept`));
    expect(await startAndStop({ BARTIZAN_SECRET })).toEqual({ code: 0, warns: false });
    expect((await runCommand(['serve'], env)).output).toContain('has no secret');
    expect(await startAndStop({ BARTIZAN_SECRET: 'x'.repeat(32) })).toEqual({
      code: 0,
      warns: true,
    });
    renameSync(`${file}.kept`, file);
    expect(await startAndStop()).toEqual({ code: 0, warns: false });
  },
);
