import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import autocannon from 'autocannon';
import { waitFor } from '#testing/servers/process.js';
import { RECOVERY_SECONDS } from './verdict.js';

const LIVE = '/api/v1/intel/live';
const FLOOD_SECONDS = 20;

/** No process may pass the smallest memory limit that the chart sets. */
const MAX_MEGABYTES = 768;

/** 900 KB that is quick to scan, as it is the bytes that are being tried. */
const code = `# ${'x'.repeat(997)}\n`.repeat(900);

const READS = { connections: 3000, path: `${LIVE}?limit=50` };
// One account's uploads only wait their turn, so it takes many to fill a gateway.
const UPLOADS = {
  senders: 100,
  connections: 300,
  path: '/api/vibe-code/scan',
  method: 'POST',
  body: Buffer.from(JSON.stringify({ code, language: 'python' })),
};

/** All of each goes to one gateway, with the default limits. */
export const FLOODS = {
  'overload:reads': READS,
  'overload:uploads': UPLOADS,
  'overload:starved-reads': { ...READS, spinnersPerCore: 3 },
  'overload:starved-uploads': { ...UPLOADS, spinnersPerCore: 3 },
};

/** Threads that take CPU from the product for as long as the flood lasts. */
function spin(perCore) {
  const loop = `for (const end = Date.now() + ${FLOOD_SECONDS * 1000}; Date.now() < end; );`;
  for (let count = 0; count < perCore * availableParallelism(); count++) {
    new Worker(loop, { eval: true });
  }
}

async function noteMemory(replicas, peaks) {
  const names = new Map(replicas.map(({ name, program }) => [String(program.child.pid), name]));
  const { stdout } = await promisify(execFile)('ps', [
    '-o',
    'pid=,rss=',
    '-p',
    [...names.keys()].join(),
  ]);
  for (const [, pid, kilobytes] of stdout.matchAll(/(\d+) +(\d+)/g)) {
    peaks[names.get(pid)] = Math.max(peaks[names.get(pid)] ?? 0, kilobytes / 1024);
  }
}

/** Gives each new connection the next of that many accounts. */
async function inTurn(senders, users) {
  const accounts = [];
  while (accounts.length < senders) accounts.push(await users.signUp());
  let opened = 0;
  return { setupClient: (client) => client.setHeaders(accounts[opened++ % senders].headers) };
}

export async function flood(scenario, { replicas, users }) {
  const { path, senders, spinnersPerCore = 0, ...options } = scenario;
  const [account] = users.accounts;
  const sender = senders ? await inTurn(senders, users) : { headers: account.headers };
  const gateway = replicas.find(({ name }) => name === 'gateway');
  const peaks = {};
  const sampler = setInterval(() => noteMemory(replicas, peaks), 500);
  spin(spinnersPerCore);
  const { statusCodeStats, errors } = await autocannon({
    ...options,
    url: gateway.url + path,
    ...sender,
    duration: FLOOD_SECONDS,
    timeout: 60,
  });
  clearInterval(sampler);

  const endedAt = performance.now();
  const works = async () => (await fetch(gateway.url + LIVE, { headers: account.headers })).ok;
  await waitFor('an answer after the flood', works);
  const recovery = Number(((performance.now() - endedAt) / 1000).toFixed(1));

  const { 200: served, 503: shed, ...others } = statusCodeStats;
  const [largest, megabytes] = Object.entries(peaks).sort((a, b) => b[1] - a[1])[0];
  const problems = [
    !shed && 'Nothing was shed, so this was no overload.',
    (served?.count ?? 0) <= (shed?.count ?? 0) / 100 && 'Hardly anything was served.',
    recovery > RECOVERY_SECONDS && `Recovery took ${recovery} s.`,
    errors > 0 && `${errors} connections broke.`,
    Object.keys(others).length > 0 && `Other statuses: ${Object.keys(others)}`,
    megabytes > MAX_MEGABYTES && `${largest} took ${Math.round(megabytes)} MB.`,
  ];
  const figures = {
    served: served?.count,
    shed: shed?.count,
    recovery,
    'gateway MB': Math.round(peaks.gateway),
    [`${largest} MB`]: Math.round(megabytes),
  };
  return { figures, problems: problems.filter(Boolean) };
}
