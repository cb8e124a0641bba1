import { Command } from '#testing/product/command.js';
import { setup } from '#testing/product/scratch-setup.js';
import { embeddedStore, SEPARATE_PROCESSES, serverStore } from '#testing/product/stores.js';

export const ADMIN_KEY = 'admin-key-for-the-bench';

/** Runs `measure(name, env)` on an empty embedded store, and on Postgres and Redis if they are set. */
export async function onEachStore(measure) {
  const removeScratch = setup();
  const stores = { embedded: embeddedStore, ...(SEPARATE_PROCESSES && { postgres: serverStore }) };
  try {
    for (const [name, open] of Object.entries(stores)) {
      const store = await open();
      try {
        await measure(name, store.env);
      } finally {
        await store.drop();
      }
    }
  } finally {
    await removeScratch?.();
  }
  if (!SEPARATE_PROCESSES) console.log('Set DATABASE_URL and REDIS_URL to measure Postgres too.');
}

const SETTINGS = {
  BARTIZAN_SECRET: 'x'.repeat(32),
  BARTIZAN_ADMIN_KEY: ADMIN_KEY,
  BARTIZAN_PIPELINE_MINUTES: '0',
  PORT: '0',
};

/** The first command is the one that takes requests. */
async function whileRunning(commands, env, use, options) {
  const running = commands.map((args) => new Command(args, { ...SETTINGS, ...env }, options));
  try {
    const [[, url]] = await Promise.all(running.map((one) => one.printed(/running at (\S+)/)));
    // Requests are logged as in production, and the lines are thrown away.
    for (const { child } of running) child.stderr.removeAllListeners('data').resume();
    return await use({ url, pid: running[0].child.pid });
  } finally {
    for (const command of running) await command.stop();
  }
}

/** Runs `use({ url, pid })` against `bartizan serve`. */
export function whileServing(env, use) {
  return whileRunning([['serve']], env, use);
}

/** The same against a gateway and these services, each in a process of its own. */
export function asServices(env, names, use, options) {
  const commands = ['gateway', ...names].map((name) => ['service', name]);
  return whileRunning(commands, env, use, options);
}

export async function call(url, { headers = {}, method = 'GET', body } = {}) {
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
  return response.json();
}

/** The key of a new account that has limits, which are too high to be reached. */
export async function limitedKey(url, tier = 'PRO', name = 'bench') {
  const admin = { 'x-api-key': ADMIN_KEY };
  const user = { email: `${name}@example.com`, password: 'only for the bench' };
  const post = (path, headers, body) => call(url + path, { method: 'POST', headers, body });
  const { id } = await post('/api/admin/accounts', admin, { ...user, tier });
  const limits = { intel_per_day: 1e9, intel_per_minute: 1e9, ai_per_hour: 1e9 };
  await call(`${url}/api/admin/accounts/${id}`, {
    method: 'PATCH',
    headers: admin,
    body: { limits },
  });
  const { token } = await post('/api/auth/login', {}, user);
  const session = { authorization: `Bearer ${token}` };
  return (await post('/api/developer/keys', session, { label: 'Bench' })).key;
}
