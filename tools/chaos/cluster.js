import { join } from 'node:path';
import { SERVICE_NAMES } from '#contracts';
import { bartizan, freePort, ROOT, succeeded } from '#testing/servers/process.js';

export const NAMES = [...SERVICE_NAMES, 'gateway'];
export const ADMIN_KEY = 'admin-key-for-the-chaos-run';

export const SETTINGS = {
  BARTIZAN_SECRET: 'a-secret-that-only-the-chaos-run-uses',
  BARTIZAN_ADMIN_KEY: ADMIN_KEY,
  BARTIZAN_TARGET_ALLOW: '127.0.0.1',
  BARTIZAN_DRAIN_SECONDS: '2',
  BARTIZAN_PIPELINE_MINUTES: '0',
  BARTIZAN_ACCOUNT_ROUTES_PER_MINUTE: '1000000',
  BARTIZAN_LOG_LEVEL: 'warn',
};

/** One process of the product, which keeps its port when it is started again. */
export class Replica {
  constructor(name, args, port, env) {
    Object.assign(this, { name, args, url: `http://127.0.0.1:${port}` });
    this.env = { ...SETTINGS, ...env, PORT: port };
  }

  async start() {
    this.program = bartizan(this.args, this.env);
    await this.program.answers(`${this.url}/health/ready`);
  }
}

/** Two replicas of everything, holding the starter set. */
export async function startReplicas(postgres, redis) {
  const env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
  await succeeded(bartizan(['migrate'], env));
  await succeeded(bartizan(['import', join(ROOT, 'examples/starter')], { ...SETTINGS, ...env }));

  const replicas = [];
  for (const name of NAMES) {
    for (const number of [1, 2]) {
      const id = `${name}-${number}`;
      // Postgres can then say which replica holds a lock.
      const own = { ...env, DATABASE_URL: `${postgres.url}?application_name=${id}` };
      replicas.push(
        Object.assign(new Replica(name, ['service', name], await freePort(), own), { id }),
      );
      // One at a time: all at once would stall a small machine.
      await replicas.at(-1).start();
    }
  }
  return replicas;
}
