import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { kevEntry } from '#testing/builders/feed-files.js';
import { importer } from '#testing/product/importer.js';
import { ADMIN_KEY, useProduct } from '#testing/product/product.js';
import { eventually, subscribe } from '#testing/product/subscribe.js';

const product = useProduct({
  services: ['orchestrator', 'intel'],
  env: { BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1' },
});
const load = importer(() => product.urls[0], ADMIN_KEY);

function catalogueOf(day) {
  const name = `intel/kev/known_exploited_vulnerabilities-${day}.json.gz`;
  return gunzipSync(readFileSync(join(process.env.BARTIZAN_REAL_DATA, name)));
}

const flagsIn = ({ vulnerabilities }) =>
  new Map(vulnerabilities.map((entry) => [entry.cveID, entry.knownRansomwareCampaignUse]));

test('a year of KEV alerts on its additions and changed ransomware flags only', async () => {
  const [older, newer] = ['2025-08-25', '2026-08-07'].map(catalogueOf);
  const hook = await subscribe(await product.account('ENTERPRISE'));
  for (const file of [older, older, newer, newer]) await load(file);

  // One more entry, whose alert comes after all others.
  const last = JSON.parse(newer);
  const [before, after] = [flagsIn(JSON.parse(older)), flagsIn(last)];
  last.count = last.vulnerabilities.push(kevEntry('CVE-2026-9999999'));
  await load(JSON.stringify(last));
  await eventually(async () => {
    expect(hook.requests.some(({ body }) => body.includes('CVE-2026-9999999'))).toBe(true);
    expect(await hook.list('deliveries', { status: 'pending' })).toEqual([]);
  });

  const alerts = hook.requests
    .map(({ body, headers }) => new Webhook(hook.secret).verify(body, headers).data)
    .map(({ threat, reasons }) => `${threat.id} ${reasons[0]}`)
    .filter((alert) => !alert.includes('9999999'));
  const expected = [...after]
    .filter(([id, flag]) => before.get(id) !== flag)
    .map(([id]) => `${id} ${before.has(id) ? 'ransomware_use' : 'added_to_kev'}`);
  expect(expected).toHaveLength(258 + 19);
  expect(alerts.sort()).toEqual(expected.sort());
});
