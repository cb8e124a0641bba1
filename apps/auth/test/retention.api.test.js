// Deliveries are aged in test/webhooks, which has a receiver and a backlog at hand.
import { beforeAll, expect, test, vi } from 'vitest';
import { connectDatabase, Log, Settings } from '#platform';
import { useProduct } from '#testing/product/product.js';

const product = useProduct({
  clock: true,
  env: {
    BARTIZAN_AUDIT_DAYS: '10',
    BARTIZAN_REQUEST_DAYS: '20',
    BARTIZAN_USAGE_DAYS: '40',
    BARTIZAN_JOB_DAYS: '3',
  },
});

const WAIT = { timeout: 60_000, interval: 200 };

/** On 1 March, each setting has one of these just beyond it, and the next just within. */
const DAYS = ['01-19', '01-21', '02-08', '02-10', '02-18', '02-20'].map((day) => `2030-${day}`);

const endedJobs = async () => {
  const { body } = await product.admin.get('/api/admin/jobs', { status: 'completed', limit: 100 });
  return body.jobs.map(({ id }) => id);
};

/** The embedded database opens only while the product is stopped. */
async function inStore(work) {
  await product.stop();
  const settings = new Settings(product.env);
  const database = await connectDatabase(settings, [], Log.open(settings));
  return work(database.dataSource).finally(() => database.close());
}

/** The queue goes by the database's clock, which a test cannot move. */
async function age(db, job, days) {
  const sql = 'UPDATE jobs.job SET completed_on = now() - make_interval(days => $2) WHERE id = $1';
  await db.query(sql, [job, days]);
  await db.query('UPDATE jobs.queue SET maintain_on = NULL');
}

let oldJob, recentJob;

beforeAll(async () => {
  for (const day of DAYS) {
    await product.setClock(`${day}T12:00:00Z`);
    const account = await product.account();
    // A request is counted after its reply, so the last one may fall on the next of these days.
    for (let count = 0; count < 2; count++) await account.get('/api/v1/auth/me').expect(200);
  }
  await vi.waitUntil(async () => (await endedJobs()).length > 1, WAIT);
  [oldJob, recentJob] = await endedJobs();
  await inStore(async (db) => {
    await age(db, oldJob, 4);
    await age(db, recentJob, 2);
  });
  await product.setClock('2030-03-01T12:00:00Z');
  await product.start();
});

test('the audit log loses what is older than its setting, and nothing else', async () => {
  const daysInLog = async () => {
    const { entries } = (await product.admin.get('/api/admin/audit').expect(200)).body;
    return [...new Set(entries.map(({ at }) => at.slice(0, 10)))];
  };
  await expect.poll(daysInLog, WAIT).toEqual(DAYS.slice(5));
});

test('so do the jobs that have ended', async () => {
  await expect.poll(endedJobs, WAIT).not.toContain(oldJob);
  expect(await endedJobs()).toContain(recentJob);
});

test('so do the request counts and the daily totals', async () => {
  const daysIn = async (db, table, day) => {
    const sql = `SELECT DISTINCT ${day}::text AS day FROM ${table} WHERE account_id <> '' ORDER BY 1`;
    return (await db.query(sql)).map((row) => row.day);
  };
  const left = await inStore(async (db) => ({
    requests: await daysIn(db, 'auth.request_records', 'minute::date'),
    usage: await daysIn(db, 'auth.usage_days', 'day'),
  }));
  expect(left).toEqual({ requests: DAYS.slice(3), usage: DAYS.slice(1) });
});
