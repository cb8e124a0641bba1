// Reads under load, against bare Fastify sending the same bytes.
import { join } from 'node:path';
import { importPaths, NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import { asServices, limitedKey, onEachStore, whileServing } from '../product.js';
import { hasWrk, rateAgainstBare } from '../rate.js';
import { report, skip } from '../report.js';

const CACHED = { path: '/api/v1/intel/top-threats', atLeast: 0.35 };
const UNCACHED = [
  { path: '/api/v1/intel/live?threat_level=HIGH', atLeast: 0.1 },
  { path: '/api/v1/intel/threats/CVE-2024-30001', atLeast: 0.1 },
  // One of the few with ATT&CK techniques, which take further queries.
  { path: '/api/v1/intel/threats/CVE-2021-44228', atLeast: 0.1 },
];

async function measure(setUp, url, key, reads) {
  for (const { path, atLeast } of reads) {
    const { ours, bare, ratio, generatorLoad } = await rateAgainstBare(url + path, {
      'x-api-key': key,
    });
    const rates = `${Math.round(ours)} a second against ${Math.round(bare)}`;
    report(`${setUp}: ${path}, ${rates}`, ratio, { atLeast });
    report("  wrk's share of a core against bare Fastify", generatorLoad, { atMost: 0.9 });
  }
}

export async function run({ data }) {
  if (nvdFiles(data).length === 0) return skip(NO_CVE_FILES);
  if (!hasWrk()) return skip('serving, as wrk is not on the PATH.');
  const others = [
    'kev',
    'cve5',
    'attack',
    'ctid',
    'abusech',
    'misp-events',
    'stix',
    'epss/epss_scores-2024-01-13.csv.gz',
  ];
  const paths = [...nvdFiles(data), ...others.map((path) => join(data, 'intel', path))];

  await onEachStore(async (store, env) => {
    await importPaths(paths, env);
    if (store === 'embedded') {
      return whileServing(env, async ({ url }) =>
        measure('serve, embedded', url, await limitedKey(url), [CACHED]),
      );
    }
    return asServices(env, ['auth', 'intel'], async ({ url }) =>
      measure('services', url, await limitedKey(url), [CACHED, ...UNCACHED]),
    );
  });
}
