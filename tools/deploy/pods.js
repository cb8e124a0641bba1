// Runs each container of the rendered chart as a local process, with the command and settings that
// Kubernetes would give it, on a Postgres and a Sentinel group that both demand TLS and passwords.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { posix } from 'node:path';
import { newCertificate } from '#testing/servers/certificate.js';
import { Postgres } from '#testing/servers/postgres.js';
import { cleanEnv, freePort, Program, ROOT, succeeded } from '#testing/servers/process.js';
import { startSentinelGroup } from '#testing/servers/redis.js';
import { readDockerfile } from './dockerfile.js';
import { podTemplates, render } from './helm.js';
import { ADMIN_KEY, SECRET, useEveryService } from './use.js';

/** Pods share this machine, so these are all that is changed: loopback, and ports of their own. */
async function placeOnLoopback(env, { ports = [] }) {
  const placed = { ...env };
  const urls = {};
  for (const [name, prefix] of [
    ['http', ''],
    ['metrics', 'BARTIZAN_METRICS_'],
  ]) {
    const port = ports.find((one) => one.name === name);
    if (!port) continue;
    assert.deepEqual(
      [env[`${prefix}HOST`], env[`${prefix}PORT`]],
      ['0.0.0.0', `${port.containerPort}`],
    );
    placed[`${prefix}HOST`] = '127.0.0.1';
    placed[`${prefix}PORT`] = await freePort();
    urls[name] = `http://127.0.0.1:${placed[`${prefix}PORT`]}`;
  }
  return { env: placed, urls };
}

/** What the kubelet does: keys of Secrets become values, and here mounted keys become their files. */
function settingsOf({ containers: [container], volumes }, secrets) {
  const files = {};
  for (const { name, mountPath } of container.volumeMounts) {
    const { secret } = volumes.find((volume) => volume.name === name);
    for (const { key, path } of secret?.items ?? []) {
      files[posix.join(mountPath, path)] = secrets[secret.secretName][key];
    }
  }
  const entries = container.env.map(({ name, value, valueFrom }) => {
    const source = valueFrom?.secretKeyRef;
    const found = source ? secrets[source.name][source.key] : (files[value] ?? value);
    assert(found !== undefined || source?.optional, `${name} has no value.`);
    return [name, found];
  });
  return Object.fromEntries(entries);
}

async function startPod({ spec }, secrets) {
  const [container] = spec.containers;
  const { env, urls } = await placeOnLoopback(settingsOf(spec, secrets), container);
  const entrypoint = readDockerfile().find(({ keyword }) => keyword === 'ENTRYPOINT');
  const [command, ...args] = [...JSON.parse(entrypoint.text), ...container.args];
  const program = new Program(command, args, { cwd: ROOT, env: cleanEnv(env) });
  if (spec.restartPolicy === 'Never') return succeeded(program);

  for (const { httpGet } of ['startup', 'liveness', 'readiness'].map(
    (n) => container[`${n}Probe`],
  )) {
    await program.answers(urls[httpGet.port] + httpGet.path);
  }
  assert.match(await (await fetch(`${urls.metrics}/metrics`)).text(), /^bartizan_info/m);
  return { name: container.name, program, url: urls.http };
}

async function startCollector() {
  const collector = createServer((request, reply) => {
    collector.batches++;
    request.resume().on('end', () => reply.end('{}'));
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(collector, { batches: 0 });
}

export async function check() {
  const certificate = newCertificate();
  const postgres = await Postgres.create({ certificate });
  const passwords = { password: 'for redis', sentinelPassword: 'for the sentinels' };
  const redis = await startSentinelGroup({ name: 'main', certificate, ...passwords });
  const collector = await startCollector();
  const secrets = {
    bartizan: {
      BARTIZAN_SECRET: SECRET,
      BARTIZAN_ADMIN_KEY: ADMIN_KEY,
      REDIS_URL: redis.url,
      BARTIZAN_REDIS_SENTINEL_PASSWORD: passwords.sentinelPassword,
    },
    postgres: { uri: postgres.url },
    authority: { 'ca.crt': certificate.cert },
  };
  const objects = render({
    secrets: { databaseUrl: { name: 'postgres', key: 'uri' } },
    redis: { sentinels: redis.addresses },
    trustedCertificates: { secret: 'authority' },
    tracing: { endpoint: `http://127.0.0.1:${collector.address().port}`, sampleRatio: 1 },
    gateway: { drainSeconds: 1 },
    settings: { BARTIZAN_PRO_INTEL_PER_DAY: 1_000_000, BARTIZAN_REGISTRATION: false },
  });

  const templatesOf = (wanted) => podTemplates(objects.filter(({ kind }) => kind === wanted));
  await startPod(templatesOf('Job')[0], secrets);
  const pods = [];
  for (const template of templatesOf('Deployment')) pods.push(await startPod(template, secrets));
  await useEveryService(pods.find(({ name }) => name === 'gateway').url);

  const codes = await Promise.all(pods.map(({ program }) => program.stop()));
  assert.deepEqual(new Set(codes), new Set([0]));
  assert(collector.batches > 0, 'No trace arrived.');
  await Promise.all([postgres, ...redis.sentinels, ...redis.servers].map((one) => one.stop()));
  return `the migration and ${pods.length} services started, answered and stopped`;
}
