// Outside servers as a platform team runs them: TLS, passwords with awkward characters, Sentinel.
import assert from 'node:assert/strict';
import { newCertificate } from '#testing/servers/certificate.js';
import { Postgres } from '#testing/servers/postgres.js';
import { bartizan, freePort, waitFor } from '#testing/servers/process.js';
import { RedisServer, startSentinelGroup } from '#testing/servers/redis.js';
import { Balancer } from './balancer.js';
import { Replica, SETTINGS } from './cluster.js';
import { createUsers } from './users.js';

const password = 'p@ss/w#rd %1:';

async function assertRefused(env, message) {
  const program = bartizan(['service', 'auth'], { ...SETTINGS, ...env });
  await waitFor('a refusal', () => program.hasEnded, 60);
  assert.equal(await program.ended, 1);
  assert.match(program.output, message);
  assert.doesNotMatch(program.output, /p@ss|p%40ss/);
}

/** One `serve`, whose calls all go over Redis. */
async function serve(env) {
  const server = new Replica('serve', ['serve'], await freePort(), env);
  await server.start();
  const balancer = new Balancer([server.url]);
  const { accounts } = await createUsers(balancer);
  return {
    works: async () => (await accounts[0]('GET', '/api/v1/intel/live')).status === 200,
    async stop() {
      balancer.isOpen = false;
      assert.equal(await server.program.stop(), 0);
    },
  };
}

async function securedPostgres(certificate) {
  const postgres = await Postgres.create({ password, certificate });
  const DATABASE_URL = `${postgres.url}?sslmode=verify-full`;
  return { postgres, env: { DATABASE_URL, NODE_EXTRA_CA_CERTS: certificate.cert } };
}

async function tls() {
  const certificate = newCertificate();
  const { postgres, env } = await securedPostgres(certificate);
  const redis = await RedisServer.create({ password, certificate });
  env.REDIS_URL = redis.url.replace('127.0.0.1', 'localhost');
  const product = await serve(env);
  assert(await product.works());
  await product.stop();

  const wrong = (url) => url.replace('p%40ss', 'p%40ss-not');
  const untrusting = { ...env, NODE_EXTRA_CA_CERTS: '' };
  const refusals = [
    [{ ...env, DATABASE_URL: postgres.url }, /DATABASE_URL.*no encryption/],
    [{ ...env, DATABASE_URL: wrong(env.DATABASE_URL) }, /DATABASE_URL.*password/],
    [{ ...env, REDIS_URL: wrong(env.REDIS_URL) }, /REDIS_URL.*WRONGPASS/],
    [untrusting, /DATABASE_URL.*certificate/],
    [
      { ...untrusting, DATABASE_URL: `${env.DATABASE_URL}&sslrootcert=${certificate.cert}` },
      /REDIS_URL.*certificate/,
    ],
  ];
  for (const [settings, message] of refusals) await assertRefused(settings, message);
  await Promise.all([postgres.stop(), redis.stop()]);
  return { figures: { refusals: refusals.length }, problems: [] };
}

/** Returns the seconds from the sentinels' choice of a new master until requests work. */
async function failOver(group, product, signal) {
  const [master, replica] = group.servers;
  const [{ program: witness }] = group.sentinels;
  master.program.signal(signal);
  await witness.printed(new RegExp(`switch-master \\S+ \\S+ ${master.port} \\S+ ${replica.port}`));
  const switchedAt = performance.now();
  await waitFor('requests to work', product.works, 10);
  group.servers.reverse();
  return Number(((performance.now() - switchedAt) / 1000).toFixed(1));
}

async function sentinel() {
  const certificate = newCertificate();
  const { postgres, env } = await securedPostgres(certificate);
  const sentinelPassword = 'for the sentinels';
  const group = await startSentinelGroup({ name: 'Main', password, sentinelPassword, certificate });
  Object.assign(env, {
    REDIS_URL: group.url,
    BARTIZAN_REDIS_SENTINELS: group.addresses.join(','),
    BARTIZAN_REDIS_SENTINEL_PASSWORD: sentinelPassword,
  });
  const product = await serve(env);
  await assertRefused({ ...env, BARTIZAN_REDIS_SENTINEL_PASSWORD: 'no' }, /sentinel.*WRONGPASS/);

  const [first] = group.servers;
  const frozen = await failOver(group, product, 'SIGSTOP');
  first.program.signal('SIGCONT');
  await first.program.printed(/Finished with success|Successful partial/);
  // The sentinel that the product asks first goes too.
  await group.sentinels.shift().stop('SIGKILL');
  const killed = await failOver(group, product, 'SIGKILL');

  await product.stop();
  await Promise.all([postgres, ...group.servers, ...group.sentinels].map((one) => one.stop()));
  return {
    figures: { 'after frozen master': frozen, 'after killed master': killed },
    problems: [],
  };
}

export const SECURED = { tls, sentinel };
