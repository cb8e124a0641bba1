// 350,000 generated threats and a million generated indicators, against a tenth of each.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setup } from '#testing/product/scratch-setup.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { newStore, SEPARATE_PROCESSES } from '#testing/product/stores.js';
import { importPaths } from '../cve-files.js';
import {
  cveIdOf,
  FLAWS,
  indicatorOf,
  productOf,
  vendorOf,
  writeIndicators,
  writeThreats,
} from '../intel/generated.js';
import { call, limitedKey, whileServing } from '../product.js';
import { report, seconds } from '../report.js';

const SIZES = [
  { threats: 35_000, indicators: 100_000 },
  { threats: 350_000, indicators: 1_000_000 },
];
const ROUNDS = 200;
const WARM_UP = 20;

const REQUESTS = {
  search: (round) => {
    const terms = [vendorOf(round), productOf(round), FLAWS[round % FLAWS.length], cveIdOf(round)];
    return { path: `search?q=${terms[round % terms.length]}` };
  },
  live: (round) => {
    const filters = ['', 'threat_level=MEDIUM', `vendor=${vendorOf(round)}`, 'kev=true'];
    return { path: `live?${filters[round % filters.length]}` };
  },
  lookup: (round, { indicators }) => {
    // Half of them are stored.
    const values = Array.from({ length: 100 }, (_, at) =>
      indicatorOf(((round * 100 + at) * 7919) % (2 * indicators)),
    );
    return { path: 'iocs/lookup', method: 'POST', body: { values } };
  },
};

async function load(size) {
  const [store, folder] = [await newStore(), newFolder()];
  const [threats, indicators] = [join(folder, 'nvd.json'), join(folder, 'indicators.csv')];
  await writeThreats(threats, size.threats);
  await writeIndicators(indicators, size.indicators);
  const importing = {
    threats: await seconds(() => importPaths([threats], store.env)),
    indicators: await seconds(() => importPaths([indicators], store.env)),
  };
  return { ...size, store, importing };
}

/** The two servers take turns, so that a busy machine slows both alike. */
async function compareLatency(name, servers) {
  const times = servers.map(() => []);
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (const [index, { url, headers, ...size }] of servers.entries()) {
      const { path, ...request } = REQUESTS[name](round, size);
      const taken = await seconds(() =>
        call(`${url}/api/v1/intel/${path}`, { ...request, headers }),
      );
      if (round >= WARM_UP) times[index].push(taken * 1000);
    }
  }
  const [small, large] = times.map((all) => all.sort((a, b) => a - b)[Math.floor(ROUNDS * 0.95)]);
  report(`${name}: p95 of ${large.toFixed(1)} ms over ${small.toFixed(1)} ms`, large / small, {
    atMost: 3,
  });
}

async function peakWhileExporting({ url, headers, pid }) {
  const resident = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', pid])) / 1024;
  let [peak, bytes] = [resident(), 0];
  const timer = setInterval(() => (peak = Math.max(peak, resident())), 250);
  const response = await fetch(`${url}/api/v1/intel/iocs?format=stix`, { headers });
  for await (const chunk of response.body) bytes += chunk.length;
  clearInterval(timer);
  console.log(
    `STIX export of ${Math.round(bytes / 2 ** 20)} MiB: the server peaked at ${Math.round(peak)} MiB`,
  );
  return peak;
}

function serving(loaded, use) {
  return whileServing(loaded.store.env, async ({ url, pid }) => {
    const headers = { 'x-api-key': await limitedKey(url, 'ENTERPRISE') };
    return use({ ...loaded, url, pid, headers });
  });
}

export async function run() {
  const removeScratch = setup();
  const loaded = [];
  console.log(`Generated data, on ${SEPARATE_PROCESSES ? 'Postgres' : 'the embedded database'}.`);
  try {
    for (const size of SIZES) loaded.push(await load(size));
    for (const kind of ['threats', 'indicators']) {
      const [small, large] = loaded.map(({ importing }) => importing[kind]);
      report(
        `import of ten times the ${kind}: ${Math.round(large)} s over ${Math.round(small)} s`,
        large / small,
        { atMost: 12 },
      );
    }
    await serving(loaded[0], (small) =>
      serving(loaded[1], async (large) => {
        for (const name of Object.keys(REQUESTS)) await compareLatency(name, [small, large]);
        const peaks = [await peakWhileExporting(small), await peakWhileExporting(large)];
        report('memory for ten times the export', peaks[1] / peaks[0], { atMost: 1.5 });
      }),
    );
  } finally {
    for (const { store } of loaded) await store.drop();
    await removeScratch?.();
  }
}
