// The whole `bartizan import` command, start-up included, against only reading the same files.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { importPaths, NO_CVE_FILES, nvdFiles } from '../cve-files.js';
import { onEachStore } from '../product.js';
import { median, report, seconds, skip } from '../report.js';

const TARGETS = { embedded: 8, postgres: 6 };

export async function run({ data }) {
  const files = nvdFiles(data);
  if (files.length === 0) return skip(NO_CVE_FILES);
  const read = () =>
    seconds(() => files.forEach((file) => JSON.parse(gunzipSync(readFileSync(file)).toString())));

  await onEachStore(async (store, env) => {
    const before = [await read(), await read()];
    const importing = await seconds(() => importPaths(files, env));
    const reading = median([...before, await read()]);
    report(`${store}: gunzip and JSON.parse`, reading, { unit: ' s' });
    report(`${store}: import`, importing, { unit: ' s' });
    report(`${store}: ratio`, importing / reading, { atMost: TARGETS[store] });
  });
}
