import { setImmediate } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { defineEvent, defineJob } from '#contracts';
import {
  connectDatabase,
  currentRequestId,
  JobRecords,
  Jobs,
  Leases,
  Log,
  queryPrepared,
  Settings,
  SharedQuery,
  withRequestContext,
} from '#platform';
import { inParallel } from '#testing/product/client.js';
import { newStore, SEPARATE_PROCESSES } from '#testing/product/stores.js';

const note = defineJob('test.note');
const flaky = defineJob('test.flaky');
const doomed = defineJob('test.doomed', { retries: 0 });
const happened = defineEvent('test.happened', ['intel', 'posture']);

let store;
let database;
let dataSource;
let jobs;

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

beforeAll(async () => {
  store = await newStore();
  const settings = new Settings({ ...store.env, BARTIZAN_LOG_LEVEL: 'silent' });
  const log = Log.open(settings);
  database = await connectDatabase(settings, [], log);
  ({ dataSource } = database);
  jobs = await Jobs.start(database, { works: true, keptDays: 7 }, log);
});

afterAll(async () => {
  await jobs.stop();
  await database.close();
  await store.drop();
});

test('parallel transactions do not mix', async () => {
  await dataSource.query('CREATE TABLE platform.counter AS SELECT 0 AS n');
  const increment = (index) =>
    dataSource.transaction(async (db) => {
      const [{ n }] = await db.query('SELECT n FROM platform.counter FOR UPDATE');
      await db.query('UPDATE platform.counter SET n = $1', [n + 1]);
      if (index % 4 === 0) await db.query('SELECT 1 / 0');
    });
  await inParallel(100, (index) => increment(index).catch(() => null));
  expect(await dataSource.query('SELECT n FROM platform.counter')).toEqual([{ n: 75 }]);
});

test('readers share a query, and each sees what was written before it asked', async () => {
  await dataSource.query('CREATE SEQUENCE platform.runs');
  const runs = new SharedQuery(`SELECT nextval('platform.runs')::integer AS run`);
  const read = async () => (await runs.rows(dataSource.manager))[0].run;
  const together = Promise.all([read(), read()]);
  await setImmediate();
  // The first run has left by now, so this must not join it.
  const later = read();
  const [first, second] = await together;
  expect(second).toBe(first);
  expect(await later).not.toBe(first);
});

// With one connection, the test knows which holds the statement.
test.skipIf(SEPARATE_PROCESSES)('a read survives the loss of its prepared statement', async () => {
  const read = () => queryPrepared(dataSource.manager, 'SELECT $1::integer AS n', [7]);
  const prepared = `SELECT FROM pg_prepared_statements WHERE statement LIKE '%integer AS n'`;
  await read();
  expect(await dataSource.query(prepared)).toHaveLength(1);
  await dataSource.query('DEALLOCATE ALL');
  expect(await read()).toEqual([{ n: 7 }]);
  expect(await read()).toEqual([{ n: 7 }]);
});

test('a job exists only if its transaction commits, and carries the request id', async () => {
  const undone = dataSource.transaction(async (db) => {
    await jobs.enqueue(db, note, { text: 'undone' });
    throw new Error('Undo');
  });
  await expect(undone).rejects.toThrow('Undo');
  await withRequestContext({ requestId: 'request-1' }, () =>
    dataSource.transaction((db) => jobs.enqueue(db, note, { text: 'kept' })),
  );

  const seen = [];
  await jobs.work(note, async ({ text }) => seen.push([text, currentRequestId()]));
  await eventually(() => expect(seen).toEqual([['kept', 'request-1']]));
});

test('a job that fails is tried again', async () => {
  const attempts = [];
  await jobs.work(flaky, async (_, { attempt }) => {
    if (attempts.push(attempt) === 1) throw new Error('Not yet');
  });
  await jobs.enqueue(dataSource.manager, flaky, {});
  await eventually(() => expect(attempts).toEqual([1, 2]));
});

test('a job that has failed for good says why, and can be run again', async () => {
  const records = new JobRecords(dataSource, jobs);
  await jobs.work(doomed, async (_, { attempt }) => {
    if (attempt === 1) throw new Error('The disk is full');
  });
  await jobs.enqueue(dataSource.manager, doomed, { id: 'thing-1', secret: 'not shown' });
  const failed = await eventually(async () => {
    const [job] = (await records.list({ queue: doomed.name, limit: 1 })).jobs;
    expect(job).toMatchObject({ status: 'failed', subject: 'thing-1', attempts: 1 });
    return job;
  });
  expect(failed.last_error).toBe('The disk is full');
  expect(JSON.stringify(failed)).not.toContain('not shown');
  expect(await records.queues()).toContainEqual(
    expect.objectContaining({ queue: doomed.name, failed: 1, waiting: 0 }),
  );

  await records.retry(failed.id);
  await eventually(async () =>
    expect(await records.get(failed.id)).toMatchObject({ status: 'completed', attempts: 2 }),
  );
});

test('an event waits for each subscriber', async () => {
  await dataSource.transaction((db) => jobs.publish(db, happened, { id: 7 }));
  const seen = {};
  for (const [service, delivery] of Object.entries(happened.deliveries)) {
    await jobs.work(delivery, async ({ id }) => (seen[service] = id));
  }
  await eventually(() => expect(seen).toEqual({ intel: 7, posture: 7 }));
});

test('a lease has one holder, until it is released or lapses', async () => {
  const leases = new Leases(dataSource);
  const tryIt = () => leases.runExclusive('sync', async () => null);
  await leases.runExclusive('sync', async () => {
    expect(await tryIt()).toBe(false);
    await dataSource.query("UPDATE platform.leases SET expires_at = now() - interval '1 s'");
    expect(await tryIt()).toBe(true);
  });
  expect(await tryIt()).toBe(true);
});
