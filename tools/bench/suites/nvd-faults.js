// The first load of NVD from a mock that fails one request in five, against one that fails none.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { Publisher, status } from '#testing/mocks/publisher.js';
import { NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import { ADMIN_KEY, call, onEachStore, whileServing } from '../product.js';
import { report, skip } from '../report.js';

const MAX_LOAD_MS = 600_000;

async function timeFirstLoad(records, failsEvery) {
  const mock = new Publisher();
  await mock.start();
  let started;
  mock.serve('/nvd', (response, { query }) => {
    started ??= performance.now();
    if (mock.requests.length % failsEvery === 0) return status(503)(response);
    const all = query.lastModStartDate ? [] : records;
    const vulnerabilities = all
      .slice(Number(query.startIndex))
      .slice(0, Number(query.resultsPerPage));
    return { totalResults: all.length, format: 'NVD_CVE', vulnerabilities };
  });
  // With a key, the feed keeps its usual pace of a request a second.
  const feed = {
    BARTIZAN_OFFLINE: '0',
    BARTIZAN_FEEDS: 'nvd',
    BARTIZAN_FEED_NVD_URL: `${mock.url}/nvd`,
    BARTIZAN_FEED_NVD_KEY: 'bench',
  };
  const times = {};
  await onEachStore((store, env) =>
    whileServing({ ...env, ...feed }, async ({ url }) => {
      await untilSynced(url);
      times[store] = (performance.now() - started) / 1000;
      started = undefined;
    }),
  ).finally(() => mock.stop());
  return times;
}

async function untilSynced(url) {
  for (const end = performance.now() + MAX_LOAD_MS; performance.now() < end; await sleep(250)) {
    const { data } = await call(`${url}/api/v1/intel/sources`, {
      headers: { 'x-api-key': ADMIN_KEY },
    });
    if (data.items.find(({ id }) => id === 'nvd').status === 'ok') return;
  }
  throw new Error('The first load did not end.');
}

export async function run({ data }) {
  const records = nvdFiles(data).flatMap(
    (file) => JSON.parse(gunzipSync(readFileSync(file))).vulnerabilities,
  );
  if (records.length === 0) return skip(NO_CVE_FILES);
  const [clean, faulty] = [await timeFirstLoad(records, Infinity), await timeFirstLoad(records, 5)];
  for (const store of Object.keys(clean)) {
    report(`${store}: clean`, clean[store], { unit: ' s' });
    report(`${store}: one request in five fails`, faulty[store] / clean[store], { atMost: 2 });
  }
}
