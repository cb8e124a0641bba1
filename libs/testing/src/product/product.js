import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll } from 'vitest';
import { Client } from './client.js';
import { Command, runCommand } from './command.js';
import { newFolder } from '../scratch/scratch.js';
import { newStore, SEPARATE_PROCESSES } from './stores.js';

export const ADMIN_KEY = 'admin-key-for-the-tests';
export const SECRET = 'a-secret-that-only-the-tests-use-0123456789';
export const PASSWORD = 'correct horse battery';

/**
 * The built product on an empty store: `serve` on the embedded database, or with DATABASE_URL and
 * REDIS_URL set, two gateways, auth, and `services`, with two replicas of the first of those.
 */
export class Product {
  commands = [];
  urls = [];
  turn = 0;

  /** `env` may be a function, for settings that are known only once a mock server is up. */
  constructor({ services = ['auth'], env = {}, clock = false } = {}) {
    this.services = [...new Set(['auth', ...services]), services[0]];
    this.ownEnv = env;
    this.hasClock = clock;
    this.anonymous = this.client({});
    this.admin = this.client({ 'x-api-key': ADMIN_KEY });
  }

  /** By default on an empty store. `time` needs the option `clock`. */
  async open(store = undefined, time = undefined) {
    this.store = store ?? (await newStore());
    this.env = {
      ...this.store.env,
      BARTIZAN_SECRET: SECRET,
      BARTIZAN_ADMIN_KEY: ADMIN_KEY,
      // A run that started by itself would sync feeds and rescan assets behind a test's back.
      BARTIZAN_PIPELINE_MINUTES: '0',
      ...(this.hasClock && this.clockSettings()),
      ...(typeof this.ownEnv === 'function' ? await this.ownEnv() : this.ownEnv),
    };
    if (time) await this.setClock(time);
    await this.start();
  }

  async close() {
    await this.stop();
    await this.store?.drop();
  }

  async start() {
    const launch = (args, env) => new Command(args, { ...this.env, ...env });
    const entrances = SEPARATE_PROCESSES
      ? [1, 2].map(() => launch(['service', 'gateway'], { PORT: '0' }))
      : [launch(['serve'], { PORT: '0' })];
    const behind = SEPARATE_PROCESSES ? this.services.map((name) => launch(['service', name])) : [];
    this.commands = [...entrances, ...behind];
    await Promise.all(this.commands.map((command) => command.printed(/is running/)));
    this.urls = entrances.map(({ stdout }) => /running at (\S+)/.exec(stdout)[1]);
  }

  /** Gateways stop first, as they hand their last usage counts to auth. */
  async stop(signal) {
    const stopAll = (commands) => Promise.all(commands.map((command) => command.stop(signal)));
    await stopAll(this.commands.slice(0, this.urls.length));
    await stopAll(this.commands);
  }

  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  /** Runs another command, such as `import`, on the same store. */
  run(...args) {
    return runCommand(args, this.env);
  }

  /** Every line that the running processes have logged so far. */
  logs() {
    const lines = this.commands.flatMap(({ stderr }) => stderr.split('\n').slice(0, -1));
    return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  }

  client(headers) {
    return new Client(() => this.urls[this.turn++ % this.urls.length], headers);
  }

  bearer(secret) {
    return this.client({ authorization: `Bearer ${secret}` });
  }

  login(email, password = PASSWORD) {
    return this.anonymous.post('/api/auth/login', { email, password });
  }

  /** A client that is signed in to a new account, with that account's `id` and `email`. */
  async account(tier = 'FREE', limits = undefined) {
    const email = `${randomUUID()}@example.com`;
    const details = { email, password: PASSWORD, tier };
    const { id } = (await this.admin.post('/api/admin/accounts', details).expect(201)).body;
    if (limits) await this.admin.patch(`/api/admin/accounts/${id}`, { limits }).expect(200);
    const { token } = (await this.login(email).expect(200)).body;
    return Object.assign(this.bearer(token), { id, email, token });
  }

  /** A client that uses a new key of the account, with the fields of the created key. */
  async key(account, terms = {}) {
    const { body } = await account
      .post('/api/developer/keys', { label: 'Test', ...terms })
      .expect(201);
    return Object.assign(this.client({ 'x-api-key': body.key }), body);
  }

  clockSettings() {
    this.clockFile = join(newFolder(), 'offset');
    writeFileSync(this.clockFile, '0');
    const preload = new URL('clock.js', import.meta.url);
    return { NODE_OPTIONS: `--import=${preload}`, TEST_CLOCK_FILE: this.clockFile };
  }

  /** Needs the option `clock`. The clock runs on from there, and the databases keep their own. */
  async setClock(time) {
    writeFileSync(this.clockFile, String(new Date(time).getTime() - Date.now()));
    await sleep(30);
  }
}

/** A product for the tests of one file or block. */
export function useProduct(options) {
  const product = new Product(options);
  beforeAll(() => product.open());
  afterAll(() => product.close());
  return product;
}
