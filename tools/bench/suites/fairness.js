// What one account feels while another caller sits at a limit. BARTIZAN_BENCH_ONLY picks scenarios.
import { existsSync } from 'node:fs';
import { Agent } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { importPaths, NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import {
  assetWith,
  AT_LIMITS,
  FLOODS,
  patch,
  post,
  tensorflowVersions,
  windowsEntries,
} from '../fairness/limits.js';
import { send, startLoad } from '../fairness/load.js';
import { hasProc, memoryOf } from '../memory.js';
import { limitedKey, onEachStore, whileServing } from '../product.js';
import { median, report, seconds, skip } from '../report.js';

const CONNECTIONS = 16;
const MEASURED_MS = 8000;
const PAUSE_MS = 10;
const OTHER_DATA = [
  'intel/kev/known_exploited_vulnerabilities-2026-08-07.json.gz',
  'intel/abusech',
  'osv/PyPI',
];

/** A new Enterprise account, with `ask` for a request that must succeed. */
async function accountAt(url, name) {
  const headers = { 'x-api-key': await limitedKey(url, 'ENTERPRISE', name) };
  async function ask({ method, path, body }) {
    const reply = await fetch(url + path, { method, headers, body });
    if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`);
    return reply.json();
  }
  return { ask, sign: (requests) => requests.map((request) => ({ ...request, headers })) };
}

async function ordinaryWork({ ask, sign }) {
  const { id } = (
    await ask(post('/api/v1/intel/watchlists', { entries: [{ vendor: 'Fortinet' }] }))
  ).data;
  return sign([
    { path: '/api/v1/intel/live' },
    { path: '/api/v1/intel/threats/CVE-2021-44228' },
    { path: `/api/v1/intel/top-threats?watchlist=${id}` },
    post('/api/vibe-code/scan', { language: 'py', code: 'eval(input())' }),
    patch('/api/v1/intel/threats/CVE-2021-44228/triage', { note: 'Looked at' }),
  ]);
}

/** Sends the ordinary requests one after another, beside the load. */
async function besideLoad(url, ordinary, requests, connections) {
  const [agent, load] = [new Agent({ keepAlive: true }), startLoad(url, requests, connections)];
  await sleep(1000);
  const waits = [];
  let refused = 0;
  for (
    const end = performance.now() + MEASURED_MS;
    performance.now() < end;
    await sleep(PAUSE_MS)
  ) {
    const started = performance.now();
    if ((await send(url, agent, ordinary[waits.length % ordinary.length])) !== 200) refused++;
    waits.push(performance.now() - started);
  }
  const statuses = await load.stop();
  agent.destroy();
  waits.sort((a, b) => a - b);
  return { p95: waits[Math.floor(waits.length * 0.95)], worst: waits.at(-1), refused, statuses };
}

async function measureNeighbours(store, { url, pid }) {
  const ordinary = await ordinaryWork(await accountAt(url, 'other'));
  const busy = await ordinaryWork(await accountAt(url, 'busy'));
  const baselines = [];
  while (baselines.length < 3)
    baselines.push((await besideLoad(url, ordinary, busy, CONNECTIONS)).p95);
  report(`${store}: p95 beside an ordinary busy account`, median(baselines), { unit: ' ms' });

  let refusals = 0;
  const isWanted = (name) => new RegExp(process.env.BARTIZAN_BENCH_ONLY ?? '').test(name);
  const measure = async (name, requests, connections) => {
    const { p95, worst, refused, statuses } = await besideLoad(
      url,
      ordinary,
      requests,
      connections,
    );
    const memory = hasProc ? `, peak ${Math.round(memoryOf(pid, 'VmHWM'))} MB` : '';
    const facts = `worst ${Math.round(worst)} ms${memory}, its own replies ${JSON.stringify(statuses)}`;
    report(`${store}: ${name} (${facts})`, p95 / median(baselines), { atMost: 3 });
    refusals += refused;
  };
  for (const [at, [name, prepare]] of Object.entries(AT_LIMITS).entries()) {
    if (!isWanted(name)) continue;
    const { ask, sign } = await accountAt(url, `limit${at}`);
    await measure(name, sign(await prepare(ask)), CONNECTIONS);
  }
  if (isWanted('doubling')) await measureDoubling(store, await accountAt(url, 'doubling'));
  for (const [name, [connections, requests]] of Object.entries(FLOODS)) {
    if (isWanted(name)) await measure(name, requests, connections);
  }
  report(`${store}: requests of the other account that failed`, refusals, { atMost: 0 });
  if (hasProc)
    report(`${store}: peak memory`, memoryOf(pid, 'VmHWM'), { atMost: 1000, unit: ' MB' });
}

async function measureDoubling(store, { ask }) {
  const watchlist = async (count) => {
    const { id } = (await ask(post('/api/v1/intel/watchlists', { entries: windowsEntries(count) })))
      .data;
    return { path: `/api/v1/intel/top-threats?watchlist=${id}` };
  };
  const components = async (count) => {
    const { asset_id } = await ask(
      post(
        '/api/ai-security/assets/register',
        assetWith({ components: tensorflowVersions(count) }),
      ),
    );
    return post(`/api/ai-security/assets/${asset_id}/scan`, {});
  };
  for (const [name, make, most] of [
    ['a watchlist', watchlist, 1000],
    ['a component list', components, 5000],
  ]) {
    const [half, full] = [await make(most / 2), await make(most)];
    const ratios = [];
    while (ratios.length < 9)
      ratios.push((await seconds(() => ask(full))) / (await seconds(() => ask(half))));
    report(`${store}: doubling ${name} to ${most}`, median(ratios), { atMost: 2 });
  }
}

export async function run({ data }) {
  const files = nvdFiles(data);
  if (files.length === 0) return skip(NO_CVE_FILES);
  await onEachStore(async (store, env) => {
    await importPaths(
      [...files, ...OTHER_DATA.map((path) => join(data, path)).filter(existsSync)],
      env,
    );
    // With the usual 50 an hour, an anonymous flood would be over at once.
    await whileServing({ ...env, BARTIZAN_ANONYMOUS_PER_HOUR: '1000000000' }, (server) =>
      measureNeighbours(store, server),
    );
  });
}
