// A generated set of advisories as large as npm's, against only unzipping and parsing it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { setup } from '#testing/product/scratch-setup.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { npmSized, project } from '../audit/generated.js';
import { audit, hasPeer, NO_PEER, osvScanner, putArchive } from '../audit/programs.js';
import { osvArchive } from '../audit/zip.js';
import { onEachStore } from '../product.js';
import { bartizan } from '../programs.js';
import { report, seconds, skip } from '../report.js';

function unzipAndParse(path) {
  const utf8 = new TextDecoder();
  for (const bytes of Object.values(unzipSync(readFileSync(path)))) JSON.parse(utf8.decode(bytes));
}

function writeLockfile() {
  const folder = newFolder();
  const packages = Object.fromEntries(
    project(0, 2000).map(({ name, version }) => [`node_modules/${name}`, { version }]),
  );
  writeFileSync(
    join(folder, 'package-lock.json'),
    JSON.stringify({ lockfileVersion: 3, packages }, null, 2),
  );
  return folder;
}

async function measure() {
  const [advisories, cache, repository] = [newFolder(), newFolder(), writeLockfile()];
  const archive = putArchive(advisories, 'npm', osvArchive(npmSized()));
  const reading = await seconds(() => unzipAndParse(archive));
  report('Unzip and JSON.parse of 230,000 generated records', reading, { unit: ' s' });
  const compare = (label, run) => {
    report(`${label} (${run.seconds.toFixed(1)} s), ratio`, run.seconds / reading, { atMost: 5 });
    report(`${label}, peak memory`, run.megabytes, { atMost: 1000, unit: ' MB' });
  };

  compare('Cold audit', await audit(repository, advisories, cache));
  const warm = await audit(repository, advisories, cache);
  console.log(
    `Warm audit of 2,000 packages: ${warm.seconds.toFixed(2)} s, ${JSON.parse(warm.output).findings.length} flaws`,
  );
  if (hasPeer) {
    // It takes many minutes, and after one the ratio is known well enough.
    const peer = await osvScanner(repository, advisories, 60_000);
    if (peer.code === null) console.log('osv-scanner was stopped, so the real ratio is lower.');
    report(
      `Warm audit against osv-scanner (${peer.seconds.toFixed(1)} s)`,
      warm.seconds / peer.seconds,
      { atMost: 0.2 },
    );
  } else skip(NO_PEER);

  await onEachStore(async (store, settings) => {
    const env = { ...settings, BARTIZAN_SECRET: 'x'.repeat(32) };
    await bartizan(['migrate'], { env });
    const load = await bartizan(['import', archive], { env });
    if (load.code !== 0) throw new Error(`The import failed: ${load.output}`);
    compare(`${store}: load`, load);
  });
}

export async function run() {
  const removeScratch = setup();
  await measure().finally(() => removeScratch?.());
}
