// `serve` takes 350,000 threats while it runs, and then ten minutes of mixed requests.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import autocannon from 'autocannon';
import { newFolder } from '#testing/scratch/scratch.js';
import { importPaths, NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import { hasProc, memoryOf, NO_PROC } from '../memory.js';
import { call, limitedKey, onEachStore, whileServing } from '../product.js';
import { median, report, skip } from '../report.js';

const THREATS = 350_000;
const SOAK_MINUTES = 10;
const REQUESTS_A_SECOND = 40;

/** Real records, repeated under new ids, since made-up ones would be too small and too alike. */
function writeCopies(files) {
  const folder = newFolder();
  for (let copy = 0, left = THREATS; left > 0; copy++) {
    const feed = JSON.parse(gunzipSync(readFileSync(files[copy % files.length])));
    const published = feed.vulnerabilities.filter(({ cve }) => cve.vulnStatus !== 'Rejected');
    feed.vulnerabilities = published.slice(0, left);
    for (const { cve } of feed.vulnerabilities) cve.id = `${cve.id.slice(0, 9)}${1e6 + left--}`;
    writeFileSync(join(folder, `${copy}.json.gz`), gzipSync(JSON.stringify(feed), { level: 1 }));
  }
  return folder;
}

async function mixedRequests(url, headers) {
  const { data } = await call(`${url}/api/v1/intel/live?limit=1000`, { headers });
  let turn = 0;
  const varying = (method, make) => ({
    method,
    setupRequest: (request) => ({ ...request, ...make(data.items[turn++ % data.items.length]) }),
  });
  return [
    { path: '/api/v1/intel/top-threats' },
    { path: '/api/v1/intel/live?threat_level=HIGH' },
    { path: '/api/v1/auth/me' },
    varying('GET', ({ id }) => ({ path: `/api/v1/intel/threats/${id}` })),
    varying('GET', ({ id }) => ({ path: `/api/v1/intel/search?q=${id}` })),
    varying('PATCH', ({ id }) => ({
      path: `/api/v1/intel/threats/${id}/triage`,
      body: JSON.stringify({ note: `Turn ${turn}` }),
    })),
    varying('POST', () => ({
      path: '/api/vibe-code/scan',
      body: JSON.stringify({
        language: 'python',
        code: `import os\nos.system(input() + "${turn}")`,
      }),
    })),
  ];
}

/** The median memory of each minute under load. */
async function soak(url, pid) {
  const headers = { 'x-api-key': await limitedKey(url) };
  const requests = await mixedRequests(url, headers);
  const minutes = [];
  for (let minute = 0; minute < SOAK_MINUTES; minute++) {
    const samples = [];
    const sampler = setInterval(() => samples.push(memoryOf(pid, 'VmRSS')), 1000);
    const load = { url, headers, requests, connections: 8, overallRate: REQUESTS_A_SECOND };
    const result = await autocannon({ ...load, duration: 60, timeout: 60 });
    clearInterval(sampler);
    const { non2xx, errors, statusCodeStats } = result;
    if (non2xx + errors > 0) {
      throw new Error(`Requests failed: ${JSON.stringify({ errors, ...statusCodeStats })}`);
    }
    minutes.push({ megabytes: median(samples), requests: result.requests.total });
  }
  return minutes;
}

export async function run({ data }) {
  if (nvdFiles(data).length === 0) return skip(NO_CVE_FILES);
  if (!hasProc) return skip(NO_PROC);

  await onEachStore((store, given) => {
    // An empty folder, as creating the embedded database takes much memory too.
    const env = store === 'embedded' ? { BARTIZAN_DATA_DIR: newFolder() } : given;
    return whileServing(env, async ({ url, pid }) => {
      report(`${store}: peak after the first start`, memoryOf(pid, 'VmHWM'), { unit: ' MB' });
      await importPaths([writeCopies(nvdFiles(data))], env);
      report(`${store}: peak after the import`, memoryOf(pid, 'VmHWM'), { unit: ' MB' });
      const minutes = await soak(url, pid);
      const sizes = minutes.map(({ megabytes }) => megabytes);
      const sent = minutes.reduce((sum, { requests }) => sum + requests, 0);
      console.log(`${store}: ${sent} requests; MB by minute: ${sizes.map(Math.round).join(', ')}`);
      // The first two minutes fill caches and load parsers.
      const growth = median(sizes.slice(-3)) / median(sizes.slice(2, 5));
      report(`${store}: last three minutes over the third to fifth`, growth, { atMost: 1.02 });
      report(`${store}: peak`, memoryOf(pid, 'VmHWM'), { atMost: 1000, unit: ' MB' });
    });
  });
}
