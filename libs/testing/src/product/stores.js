import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { runCommand } from './command.js';
import { newFolder, scratchRoot } from '../scratch/scratch.js';

const { DATABASE_URL, REDIS_URL } = process.env;

/** Whether this run uses Postgres, Redis and a process for each service. */
export const SEPARATE_PROCESSES = Boolean(DATABASE_URL && REDIS_URL);

async function migrate(env) {
  const { code, output } = await runCommand(['migrate'], env);
  if (code !== 0) throw new Error(output);
}

/** Creating an embedded database takes seconds, so a run does it once and copies the result. */
export async function embeddedStore() {
  const template = join(scratchRoot(), 'template');
  if (!existsSync(template)) {
    const draft = newFolder();
    await migrate({ BARTIZAN_DATA_DIR: draft });
    if (!existsSync(template)) renameSync(draft, template);
  }
  const folder = newFolder();
  cpSync(template, folder, { recursive: true });
  return { env: { BARTIZAN_DATA_DIR: folder }, drop() {} };
}

export async function query(connectionString, sql, values) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

export async function deleteRedisKeys(prefix) {
  const redis = new Redis(REDIS_URL);
  for (const key of await redis.keys(`${prefix}:*`)) await redis.del(key);
  await redis.quit();
}

const newName = () => `bartizan_test_${randomUUID().replaceAll('-', '')}`;
const urlOf = (name) => Object.assign(new URL(DATABASE_URL), { pathname: `/${name}` }).href;
const templateName = () => basename(scratchRoot()).toLowerCase().replaceAll('-', '_');

/** Migrating takes a process of its own, so a run does that once too. */
async function serverTemplate() {
  const name = templateName();
  const found = await query(DATABASE_URL, 'SELECT FROM pg_database WHERE datname = $1', [name]);
  if (found.length > 0) return name;
  const draft = newName();
  await query(DATABASE_URL, `CREATE DATABASE ${draft}`);
  await migrate({ DATABASE_URL: urlOf(draft) });
  // Another test file may have been quicker.
  await query(DATABASE_URL, `ALTER DATABASE ${draft} RENAME TO ${name}`).catch(() =>
    query(DATABASE_URL, `DROP DATABASE ${draft}`),
  );
  return name;
}

export async function dropServerTemplate() {
  if (SEPARATE_PROCESSES) await query(DATABASE_URL, `DROP DATABASE IF EXISTS ${templateName()}`);
}

/** A database and a Redis prefix of its own, so that nothing else on those servers is touched. */
export async function serverStore({ migrated = true } = {}) {
  const name = newName();
  const template = migrated ? await serverTemplate() : 'template1';
  await query(DATABASE_URL, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  const env = {
    DATABASE_URL: urlOf(name),
    REDIS_URL,
    BARTIZAN_REDIS_PREFIX: name,
    BARTIZAN_DATABASE_POOL: '4',
    // On a busy machine, a sound process can be silent for longer than the default allows.
    BARTIZAN_STALL_SECONDS: '20',
  };
  return {
    env,
    async drop() {
      await query(DATABASE_URL, `DROP DATABASE ${name} WITH (FORCE)`);
      await deleteRedisKeys(name);
    },
  };
}

export function newStore() {
  return SEPARATE_PROCESSES ? serverStore() : embeddedStore();
}
