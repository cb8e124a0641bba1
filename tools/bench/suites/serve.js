// Reads under load, against bare Fastify sending the same bytes and against an earlier release.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serverStore } from '#testing/product/stores.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { importPaths, NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import { buildEarlierRelease, EARLIER } from '../earlier-release.js';
import { asServices, call, limitedKey, onEachStore, whileServing } from '../product.js';
import { compareRates, hasWrk, rateAgainstBare } from '../rate.js';
import { report, skip } from '../report.js';

const SERVICES = ['auth', 'intel'];
const CACHED = '/api/v1/intel/top-threats';
const LIVE = '/api/v1/intel/live';
const UNCACHED = [
  { path: `${LIVE}?threat_level=HIGH`, atLeast: 2.5 },
  // One of the few with ATT&CK techniques, and then one without.
  { path: '/api/v1/intel/threats/CVE-2021-44228', atLeast: 2.5 },
  { path: '/api/v1/intel/threats/CVE-2024-30001' },
];
const OTHER_FEEDS = [
  'kev',
  'cve5',
  'attack',
  'ctid',
  'abusech',
  'misp-events',
  'stix',
  'epss/epss_scores-2024-01-13.csv.gz',
];

/** Returns a function from a path to a target for wrk. */
async function targetsAt({ url }) {
  const headers = { 'x-api-key': await limitedKey(url) };
  return (path) => ({ url: url + path, headers });
}

const rates = ({ ours, theirs }) => `${Math.round(ours)} a second against ${Math.round(theirs)}`;

async function measureCached(setUp, target) {
  const result = await rateAgainstBare(target(CACHED));
  report(`${setUp}: ${CACHED}, ${rates(result)} of bare Fastify`, result.ratio, { atLeast: 0.35 });
  report("  wrk's share of a core against bare Fastify", result.generatorLoad, { atMost: 0.9 });
}

/** Every page of `live`. They hold more items than a replica keeps rendered. */
async function everyPage(target) {
  const paths = [];
  for (let path = LIVE; path;) {
    paths.push(path);
    const { url, headers } = target(path);
    const cursor = (await call(url, { headers })).data.next_cursor;
    path = cursor && `${LIVE}?cursor=${cursor}`;
  }
  const pathsFile = join(newFolder(), 'paths');
  writeFileSync(pathsFile, paths.join('\n'));
  return { ...target(LIVE), pathsFile };
}

async function measureUncached(target, earlier) {
  const walk = await compareRates(await everyPage(target), await everyPage(earlier));
  report(`services: every page of ${LIVE}, ${rates(walk)} of ${EARLIER.version}`, walk.ratio);
  for (const { path, atLeast } of UNCACHED) {
    const result = await compareRates(target(path), earlier(path));
    report(`services: ${path}, ${rates(result)} of ${EARLIER.version}`, result.ratio, { atLeast });
  }
}

async function withEarlierRelease(paths, use) {
  const options = { entry: buildEarlierRelease() };
  const { env, drop } = await serverStore({ migrated: false });
  try {
    await importPaths(paths, env, options);
    await asServices(env, SERVICES, async (server) => use(await targetsAt(server)), options);
  } finally {
    await drop();
  }
}

export async function run({ data }) {
  if (nvdFiles(data).length === 0) return skip(NO_CVE_FILES);
  if (!hasWrk()) return skip('serving, as wrk is not on the PATH.');
  const paths = [...nvdFiles(data), ...OTHER_FEEDS.map((path) => join(data, 'intel', path))];

  await onEachStore(async (store, env) => {
    await importPaths(paths, env);
    if (store === 'embedded') {
      return whileServing(env, async (server) =>
        measureCached('serve, embedded', await targetsAt(server)),
      );
    }
    return asServices(env, SERVICES, async (server) => {
      const target = await targetsAt(server);
      await measureCached('services', target);
      await withEarlierRelease(paths, (earlier) => measureUncached(target, earlier));
    });
  });
}
