// EPSS scores shift between models. This ranks with those of July 2026, which exist here only as a
// repacked extract, so they are first written in FIRST's own layout.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { setup } from '#testing/product/scratch-setup.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { newStore } from '#testing/product/stores.js';
import { importPaths } from '../cve-files.js';
import { FILES } from '../intel/back-tests.js';
import { ADMIN_KEY, call, whileServing } from '../product.js';
import { report, skip } from '../report.js';

const EXTRACT = 'intel/epss/epss-2026-07-02-repacked.json.gz';

/** A percentile is the share of all scores that are no higher. */
function officialLayout({ updated, scores }) {
  const sorted = Object.values(scores).sort((a, b) => a - b);
  const percentiles = new Map(
    sorted.map((score, at) => [score, ((at + 1) / sorted.length).toFixed(5)]),
  );
  const rows = Object.entries(scores).map(
    ([id, score]) => `${id},${score},${percentiles.get(score)}`,
  );
  return [
    `#model_version:unknown,score_date:${updated}T00:00:00Z`,
    'cve,epss,percentile',
    ...rows,
    '',
  ].join('\n');
}

export async function run({ data }) {
  if (![EXTRACT, FILES.kev].every((file) => existsSync(join(data, file))))
    return skip(`${join(data, EXTRACT)} or the KEV catalogue is missing`);
  const removeScratch = setup();
  const store = await newStore();
  try {
    const extract = JSON.parse(gunzipSync(readFileSync(join(data, EXTRACT))));
    const converted = join(newFolder(), 'epss_scores.csv');
    writeFileSync(converted, officialLayout(extract));
    await importPaths([converted, join(data, FILES.kev)], store.env);
    await whileServing(store.env, async ({ url }) => {
      const items = async (path) =>
        (await call(`${url}/api/v1/intel/${path}`, { headers: { 'x-api-key': ADMIN_KEY } })).data
          .items;
      const { records } = (await items('sources')).find(({ id }) => id === 'epss');
      const top = await items('top-threats');
      console.log(`Scores stored: ${records} of ${extract.count}`);
      report('Of the top 20, those with an EPSS score', top.filter(({ epss }) => epss).length);
      report('Different scores in the top 20', new Set(top.map((one) => one.priority_score)).size);
    });
  } finally {
    await store.drop();
    await removeScratch?.();
  }
}
