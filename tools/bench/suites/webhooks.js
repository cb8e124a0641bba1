// 10,000 deliveries against bare jobs on the same database, and what alerts cost an import.
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { defineJob } from '#contracts';
import { connectDatabase, Log, Platform, Settings } from '#platform';
import { daysAgo, threatFox } from '#testing/builders/indicator-files.js';
import { kevEntry, kevFeed, nvdFeed, nvdRecord } from '#testing/builders/feed-files.js';
import { importer } from '#testing/product/importer.js';
import { Receiver } from '#testing/mocks/receiver.js';
import { ADMIN_KEY, call, limitedKey, onEachStore, whileServing } from '../product.js';
import { median, report, seconds } from '../report.js';

const [RECEIVERS, EVENTS] = [10, 1000];
const TOTAL = RECEIVERS * EVENTS;
const WORKERS = 16;
const PATIENCE_MS = 10 * 60_000;

const bareJob = defineJob('bench.bare');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function until(isDone) {
  for (const end = Date.now() + PATIENCE_MS; !isDone() && Date.now() < end;) await sleep(20);
}

/** Jobs that do nothing, all enqueued before the clock starts. */
async function bareJobRate(env) {
  const settings = new Settings(env);
  const log = Log.open(settings);
  const database = await connectDatabase(settings, [], log);
  const platform = await Platform.open({ settings, log, database });
  const { jobs } = platform;
  try {
    await database.dataSource.transaction(async (db) => {
      for (let count = 0; count < TOTAL; count++) await jobs.enqueue(db, bareJob, {});
    });
    await database.dataSource.query('ANALYZE');
    let done = 0;
    const took = await seconds(async () => {
      await jobs.work(bareJob, async () => done++, { concurrency: WORKERS });
      await until(() => done >= TOTAL);
    });
    return done / took;
  } finally {
    await platform.close();
    await database.close();
  }
}

/** The clock runs from the start of the import that causes the events. */
async function deliver(url, load) {
  const headers = { 'x-api-key': await limitedKey(url, 'ENTERPRISE') };
  const receivers = await Promise.all(times(RECEIVERS, () => new Receiver().listen()));
  for (const receiver of receivers) {
    const body = { url: receiver.url, filters: { kev_only: true }, events: ['threat.escalated'] };
    const { data } = await call(`${url}/api/v1/intel/webhooks`, { method: 'POST', headers, body });
    receiver.verifier = new Webhook(data.secret);
  }
  const entries = times(EVENTS + 1, (index) => kevEntry(`CVE-2024-${10_000 + index}`));
  await load(kevFeed('2025-01-01', entries.slice(0, 1)));
  const took = await seconds(async () => {
    await load(kevFeed('2025-01-02', entries));
    await until(() => receivers.every(({ requests }) => requests.length >= EVENTS));
  });
  const arrived = receivers.map(({ requests, verifier }) => {
    const verified = requests.map(({ body, headers }) => verifier.verify(body, headers));
    return new Set(verified.map(({ data }) => data.threat.id)).size;
  });
  for (const receiver of receivers) receiver.close();
  return { took, arrived: arrived.reduce((sum, count) => sum + count) };
}

/** Every record is new and recent, and every CVE is HIGH: the most that alerts can cost. */
const FILES = {
  nvd: (round) =>
    nvdFeed(
      times(5000, (index) =>
        nvdRecord(`CVE-2026-${round + 1}${10_000 + index}`, {
          ...{ cpe: `acme:tool${index}`, score: 9.8 },
          ...{ published: daysAgo(0), lastModified: daysAgo(0) },
        }),
      ),
    ),
  threatfox: (round) =>
    JSON.stringify(
      threatFox(times(10_000, (index) => [`h${round}-${index}.example`, 'domain', 'Loader'])),
    ),
};

/** Takes turns between a source that raises alerts and the same one kept from raising any. */
async function importRatio(url, load, source) {
  await load(FILES[source](0));
  const took = { true: [], false: [] };
  for (const [round, redistribute] of [true, false, false, true, true, false].entries()) {
    const headers = { 'x-api-key': ADMIN_KEY };
    await call(`${url}/api/admin/sources/${source}`, {
      method: 'PATCH',
      headers,
      body: { redistribute },
    });
    const file = FILES[source](round + 1);
    took[redistribute].push(await seconds(() => load(file)));
  }
  return median(took.true) / median(took.false);
}

export function run() {
  return onEachStore(async (store, env) => {
    const bare = await bareJobRate(env);
    await whileServing({ ...env, BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1' }, async ({ url }) => {
      const load = importer(() => url, ADMIN_KEY);
      const { took, arrived } = await deliver(url, load);
      report(`${store}: deliveries lost`, TOTAL - arrived, { atMost: 0 });
      report(`${store}: bare jobs`, bare, { unit: ' a second' });
      report(`${store}: deliveries`, arrived / took, { unit: ' a second' });
      report(`${store}: deliveries over bare jobs`, arrived / took / bare, { atLeast: 0.5 });
      for (const source of Object.keys(FILES)) {
        report(
          `${store}: ${source} import with alerts over without`,
          await importRatio(url, load, source),
        );
      }
    });
  });
}
