import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fileWith, kevEntry, kevFeed } from '#testing/builders/feed-files.js';
import { Client } from '#testing/product/client.js';
import { Command, runCommand } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { SEPARATE_PROCESSES, serverStore } from '#testing/product/stores.js';

const SECRET = { BARTIZAN_SECRET: 'x'.repeat(32) };

describe.skipIf(SEPARATE_PROCESSES)('on an empty data folder', () => {
  // Too long for a socket's address, as real folders can be.
  const env = { BARTIZAN_DATA_DIR: join(newFolder(), 'my data ü'.repeat(12)), PORT: '0' };
  let server;
  let url;
  let banner;
  let owner;

  async function start() {
    server = new Command(['serve', '--starter'], env);
    [, url] = await server.printed(/running at (\S+)/);
  }

  const topThreats = async () =>
    (await owner.get('/api/v1/intel/top-threats').expect(200)).body.data.items;

  beforeAll(async () => {
    await start();
    banner = server.stdout;
    const [, key] = /curl -H "Authorization: (Bearer \S+)" \S+\/api\/v1\/intel\/top-threats\n/.exec(
      banner,
    );
    owner = new Client(() => url, { authorization: key });
  });

  afterAll(() => server.stop());

  test('the printed curl line gives 20 threats of the starter set', async () => {
    const items = await topThreats();
    expect(items).toHaveLength(20);
    expect(items.every(({ starter, cisa_kev }) => starter && cisa_kev)).toBe(true);
  });

  test('the printed sign-in and the generated admin key work', async () => {
    const [, email, password] = /Email +(\S+)\n +Password +(\S+)/.exec(banner);
    const login = await new Client(() => url).post('/api/auth/login', { email, password });
    expect(login.body.user.tier).toBe('ENTERPRISE');

    const [, file] = /Admin key +in (.*)/.exec(banner);
    const admin = new Client(() => url, {
      'x-api-key': JSON.parse(readFileSync(file)).BARTIZAN_ADMIN_KEY,
    });
    expect((await admin.get('/api/admin/accounts')).body.accounts).toHaveLength(1);
    expect(statSync(file).mode & 0o077).toBe(0);
  });

  test('a second process is turned away, also while the first is frozen', async () => {
    server.child.kill('SIGSTOP');
    const others = await Promise.all([runCommand(['serve'], env), runCommand(['migrate'], env)]);
    server.child.kill('SIGCONT');
    for (const { code, stderr } of others) {
      expect([code, stderr]).toEqual([
        1,
        expect.stringContaining(`in use by the server at ${url}`),
      ]);
    }
    expect(await topThreats()).toHaveLength(20);
  });

  test('KEV supersedes the starter set for good, and a kill loses nothing', async () => {
    const kev = fileWith(kevFeed('2024-04-02', [kevEntry('CVE-2024-1000')]));
    expect((await runCommand(['import', kev], env)).code).toBe(0);
    await server.stop('SIGKILL');
    await start();
    expect(server.stdout).toBe(`Bartizan is running at ${url}\n`);
    expect((await topThreats()).filter((item) => item.cisa_kev)).toMatchObject([
      { id: 'CVE-2024-1000' },
    ]);
    expect((await server.stop('SIGINT')).code).toBe(0);
  });

  test('rotate-secret replaces the generated secret, and keeps the admin key', async () => {
    const secrets = () => JSON.parse(readFileSync(join(env.BARTIZAN_DATA_DIR, 'secrets.json')));
    const before = secrets();
    // The second run could not open what the first had left under the old secret.
    for (const run of [1, 2]) {
      const { code, stdout } = await runCommand(['rotate-secret'], env);
      expect([run, code, stdout]).toEqual([run, 0, expect.stringContaining('Encrypted 2 values')]);
    }
    expect(secrets()).toEqual({ ...before, BARTIZAN_SECRET: expect.stringMatching(/^\w{48}$/) });
    expect(secrets().BARTIZAN_SECRET).not.toBe(before.BARTIZAN_SECRET);
  });
});

describe.skipIf(SEPARATE_PROCESSES)('the start stops and names the setting', () => {
  const closedPort = '127.0.0.1:1';

  test.concurrent.for([
    [
      ['serve'],
      { PORT: 'eighty', BARTIZAN_SECRET: 'hunter2' },
      /PORT must be.*\n.*BARTIZAN_SECRET must have/,
    ],
    [['serve'], { DATABASE_URL: `postgres://${closedPort}/x` }, /^BARTIZAN_SECRET is required/],
    [
      ['migrate'],
      { DATABASE_URL: `postgres://a:hunter2@${closedPort}/x` },
      /^Cannot reach Postgres at DATABASE_URL/,
    ],
    [['service', 'auth'], SECRET, /^REDIS_URL is required/],
    [
      ['service', 'gateway'],
      { ...SECRET, REDIS_URL: `redis://${closedPort}` },
      /Cannot reach Redis at REDIS_URL/,
    ],
  ])('%j with %j', async ([args, env, message], { expect }) => {
    const { code, stderr } = await runCommand(args, { BARTIZAN_DATA_DIR: newFolder(), ...env });
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toContain('hunter2');
  });
});

test.runIf(SEPARATE_PROCESSES)(
  'a service waits for migrations, and parallel ones take turns',
  async () => {
    const store = await serverStore({ migrated: false });
    const env = { ...store.env, ...SECRET, PORT: '0' };
    let service;
    try {
      expect((await runCommand(['service', 'auth'], env)).stderr).toContain(
        'Run `bartizan migrate`',
      );
      const runs = await Promise.all([1, 2].map(() => runCommand(['migrate'], env)));
      expect(runs.map(({ code }) => code)).toEqual([0, 0]);
      expect(runs.filter(({ stdout }) => stdout.includes('Applied'))).toHaveLength(1);

      service = new Command(['service', 'auth'], env);
      const [, url] = await service.printed(/running at (\S+)/);
      const { body } = await new Client(() => url).get('/health/ready');
      expect(body).toEqual({ status: 'ok', checks: { redis: true, database: true } });
    } finally {
      await service?.stop();
      await store.drop();
    }
  },
);
