// An account with 1,000 assets of 1,000 packages, against the same account at 100 assets.
import { setTimeout as sleep } from 'node:timers/promises';
import { Receiver } from '#testing/mocks/receiver.js';
import { importer } from '#testing/product/importer.js';
import { flaw, libraryFlaws, project } from '../audit/generated.js';
import { osvArchive } from '../audit/zip.js';
import { ADMIN_KEY, call, limitedKey, onEachStore, whileServing } from '../product.js';
import { median, report, seconds } from '../report.js';

const READS = {
  'a page of exposure': '/api/v1/intel/exposure',
  'a page of upgrades': '/api/v1/intel/exposure?group=upgrade',
  'the CISO report': '/api/orchestrator/god-mode/ciso',
};
const ASSETS = '/api/ai-security/assets';
const RARE = { ecosystem: 'npm', name: 'rare-library', version: '1.0.0' };

async function clientOf(url, name) {
  const headers = {
    'x-api-key': await limitedKey(url, 'ENTERPRISE', name),
    'content-type': 'application/json',
  };
  return (path, body) => call(url + path, { headers, body, method: body ? 'POST' : 'GET' });
}

async function addAssets(send, from, to) {
  for (let at = from; at < to; at++) {
    const components = [...project(at, 1000), ...(at === 7 ? [RARE] : [])];
    await send(`${ASSETS}/register`, { name: `Service ${at}`, type: 'service', components });
  }
}

async function timesOf(send) {
  const times = {};
  for (const [name, path] of Object.entries(READS)) {
    const runs = [];
    for (let run = 0; run < 15; run++) runs.push(await seconds(() => send(path)));
    times[name] = median(runs);
  }
  return times;
}

/** Only one asset of one account has the package. */
async function measureAlert(store, [owner, other], load) {
  const receiver = await new Receiver().listen();
  try {
    for (const [at, send] of [owner, other].entries()) {
      await send('/api/v1/intel/webhooks', {
        url: `${receiver.url}/${at}`,
        events: ['asset.component_hit'],
      });
    }
    const since = new Date().toISOString();
    const wait = await seconds(async () => {
      await load(
        JSON.stringify({
          ...flaw(99_999, 'npm', RARE.name, [{ introduced: '0' }]),
          published: since,
          modified: since,
        }),
      );
      for (let polls = 0; receiver.requests.length === 0 && polls < 1200; polls++) await sleep(50);
    });
    await owner(READS['a page of exposure']);
    let [scanned, cursor] = [0, ''];
    do {
      const page = await owner(`${ASSETS}?limit=100${cursor && `&cursor=${cursor}`}`);
      scanned += page.assets.filter(({ last_scanned_at }) => last_scanned_at > since).length;
      cursor = page.next_cursor;
    } while (cursor);
    report(
      `${store}: alerts for a new advisory (after ${wait.toFixed(1)} s)`,
      receiver.requests.length,
      { atLeast: 1, atMost: 1 },
    );
    report(`${store}: assets scanned again`, scanned, { atMost: 1 });
  } finally {
    receiver.close();
  }
}

export async function run() {
  await onEachStore((store, env) =>
    whileServing({ ...env, BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1' }, async ({ url }) => {
      const load = importer(() => url, ADMIN_KEY);
      await load(osvArchive(libraryFlaws(2000)), 'all.zip');
      const [owner, other] = [await clientOf(url, 'owner'), await clientOf(url, 'other')];
      await addAssets(other, 0, 2);
      await addAssets(owner, 0, 100);
      const few = await timesOf(owner);
      report(
        `${store}: registering an asset`,
        (await seconds(() => addAssets(owner, 100, 1000))) / 0.9,
        { unit: ' ms' },
      );
      const many = await timesOf(owner);
      for (const name of Object.keys(READS)) {
        const [before, after] = [few[name], many[name]].map((time) => Math.round(time * 1000));
        report(`${store}: ${name} (${before} ms, then ${after} ms)`, many[name] / few[name], {
          atMost: 3,
        });
      }
      await measureAlert(store, [owner, other], load);
    }),
  );
}
