import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { useProduct } from '#testing/product/product.js';

const folder = join(process.env.BARTIZAN_REAL_DATA, 'intel');
const filesIn = (name, pattern) =>
  readdirSync(join(folder, name))
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, name, file));

const nvdFiles = filesIn('nvd', /^nvd-2\.0-/);
const product = useProduct({ services: ['intel'] });

/** Imports the files, and adds up one of the counts that the command prints for each. */
async function importCounting(count, ...paths) {
  const { code, stdout, output } = await product.run('import', ...paths);
  if (code !== 0) throw new Error(output);
  return [...stdout.matchAll(new RegExp(`(\\d+) ${count}`, 'g'))].reduce(
    (sum, [, n]) => sum + Number(n),
    0,
  );
}

async function allThreats(query = {}) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const { data } = (
      await product.admin.get('/api/v1/intel/live', { ...query, limit: 1000, cursor })
    ).body;
    items.push(...data.items);
    cursor = data.next_cursor;
  }
  return items;
}

let nvdAdded;
beforeAll(async () => (nvdAdded = await importCounting('added', ...nvdFiles)), 600_000);

test('all NVD records load, with rejected, unscored, v2-only and v4-only ones right', async () => {
  const threats = await allThreats();
  const scoredBy = (version) => threats.filter(({ cvss }) => cvss?.version === version);
  expect(nvdAdded).toBe(49_201);
  expect(threats).toHaveLength(49_201 - 1937);
  expect(scoredBy(undefined)).toHaveLength(2553);
  expect(scoredBy(undefined).filter((threat) => threat.threat_level === 'LOW')).toEqual([]);
  expect(scoredBy('2.0')).toHaveLength(15_719);

  const records = nvdFiles.flatMap(
    (file) => JSON.parse(gunzipSync(readFileSync(file))).vulnerabilities,
  );
  const versionsOf = ({ cve }) =>
    Object.keys(cve.metrics ?? {}).filter((key) => key.startsWith('cvss'));
  const onlyV4 = records.filter((record) => versionsOf(record).join() === 'cvssMetricV40');
  expect(onlyV4).toHaveLength(172);
  expect(scoredBy('4.0').map(({ id }) => id)).toEqual(
    expect.arrayContaining(onlyV4.map(({ cve }) => cve.id)),
  );
});

test('all CVE JSON 5 records load, once', async () => {
  expect(await importCounting('added', join(folder, 'cve5'))).toBe(6687);
  expect(await importCounting('unchanged', join(folder, 'cve5'), nvdFiles.at(-1))).toBe(
    6687 + 2860,
  );
});

test('KEV and EPSS make a top 20 of recent, explained threats', async () => {
  const newestFirst = filesIn('kev', /\.gz$/).reverse();
  await importCounting('added', ...newestFirst, ...filesIn('epss', /^epss_scores-2024/));
  expect(await allThreats({ kev: true })).toHaveLength(1662);

  const { items } = (await product.admin.get('/api/v1/intel/top-threats')).body.data;
  expect(items).toHaveLength(20);
  expect(items.filter(({ reasoning }) => / 2026-/.test(reasoning[0])).length).toBeGreaterThan(15);
});

test('well-known flaws are found by their names, and come first', async () => {
  await importCounting(
    'added',
    ...filesIn('exploits', /^metasploit/),
    ...filesIn('ransomware', /matrix/),
  );
  const first = async (q) =>
    (await product.admin.get('/api/v1/intel/search', { q, type: 'cve' })).body.data.items[0];
  expect(await first('log4j')).toMatchObject({
    id: 'CVE-2021-44228',
    epss: { date: '2024-01-13' },
  });
  for (const [q, id] of [
    ['log4shell', 'CVE-2021-44228'],
    ['heartbleed', 'CVE-2014-0160'],
    ['eternalblue', 'CVE-2017-0144'],
    ['citrix bleed', 'CVE-2023-4966'],
  ]) {
    expect((await first(q)).id).toBe(id);
  }
});
