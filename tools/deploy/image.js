// Replays the Dockerfile, and runs the result alone and then as the Compose file has it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Postgres } from '#testing/servers/postgres.js';
import { cleanEnv, freePort, Program, ROOT, run, succeeded } from '#testing/servers/process.js';
import { RedisServer } from '#testing/servers/redis.js';
import { replayDockerfile } from './dockerfile.js';
import { ADMIN_KEY, SECRET, useConsole, useEveryService } from './use.js';

const PASSWORD = '0123456789abcdef';

async function startContainer(image, command, settings) {
  const PORT = await freePort();
  const env = cleanEnv({ ...image.env, ...settings, HOST: '127.0.0.1', PORT });
  const options = { cwd: image.folder, env, ...image.user };
  const launch = ([program, ...args]) => new Program(program, args, options);
  const program = launch([...image.entrypoint, ...command]);
  if (command[0] === 'migrate') return succeeded(program);
  const url = `http://127.0.0.1:${PORT}`;
  await program.answers(`${url}/health/ready`);
  await succeeded(launch(image.healthCheck));
  return { program, url };
}

async function runAlone(image) {
  const settings = { BARTIZAN_ADMIN_KEY: ADMIN_KEY };
  const { program, url } = await startContainer(image, image.command, settings);
  await useEveryService(url);
  await useConsole(url);
  assert.equal(await program.stop(), 0);
}

function readCompose() {
  const env = cleanEnv({
    POSTGRES_PASSWORD: PASSWORD,
    REDIS_PASSWORD: PASSWORD,
    BARTIZAN_SECRET: SECRET,
    BARTIZAN_ADMIN_KEY: ADMIN_KEY,
  });
  const args = ['--file', join(ROOT, 'docker/compose.yaml'), 'config', '--format', 'json'];
  return JSON.parse(run('docker-compose', args, { env })).services;
}

async function runComposed(image) {
  const { migrate, postgres: database, redis: cache, ...services } = readCompose();
  const postgres = await Postgres.create({ password: database.environment.POSTGRES_PASSWORD });
  const redis = await RedisServer.create({ password: cache.command.at(-1) });
  const client = await postgres.connect();
  await client.query(`CREATE DATABASE ${database.environment.POSTGRES_USER}`);
  await client.end();

  const start = ({ command, environment }) =>
    startContainer(image, command, {
      ...environment,
      DATABASE_URL: environment.DATABASE_URL.replace('@postgres', `@${new URL(postgres.url).host}`),
      REDIS_URL: environment.REDIS_URL.replace('@redis', `@${new URL(redis.url).host}`),
    });
  await start(migrate);
  const containers = {};
  for (const [name, service] of Object.entries(services)) containers[name] = await start(service);
  await useEveryService(containers.gateway.url);
  await Promise.all(Object.values(containers).map(({ program }) => program.stop()));
  await Promise.all([postgres.stop(), redis.stop()]);
}

export async function check() {
  const image = replayDockerfile();
  assert(image.user, 'The image has no user.');
  assert(!existsSync(join(image.folder, 'node_modules/vitest')), 'The image has tools for tests.');
  await runAlone(image);
  await runComposed(image);
  const megabytes = parseInt(run('du', ['-sm', image.root]));
  return `${megabytes} MB over Node ${run('node', ['-v']).trim()}, run alone and as Compose has it`;
}
