import type { Job as BossJob, PgBoss } from 'pg-boss';
import type { EntityManager } from 'typeorm';
import { declaredJobs, type DomainEvent, type Job, type ServiceName } from '#contracts';
import type { Database } from '../database/database.js';
import { retryDuringOutage } from '../database/outage.js';
import type { Log } from '../logging/log.js';
import {
  type RequestContext,
  currentContext,
  withRequestContext,
} from '../logging/request-context.js';
import { type Instruments, NO_INSTRUMENTS } from '../observability/instruments.js';
import type { Count } from '../observability/metrics.js';
import type { Tracing } from '../observability/tracing.js';
import { bossOnPool, connectionOf } from './boss.js';

export interface JobRun {
  id: string;
  /** Counts from 1. */
  attempt: number;
  /** Aborted when the job runs out of time, is cancelled, or the process stops. */
  signal: AbortSignal;
}

export type JobHandler<Data> = (data: Data, run: JobRun) => Promise<unknown>;

export interface JobOptions {
  /** When off, as in a one-off command, jobs can be enqueued and none is run. */
  works: boolean;
  /** How long a job's record is kept once it has ended. */
  keptDays: number;
}

interface Stored<Data> extends RequestContext {
  data: Data;
}

const NO_JOB_ID = '00000000-0000-0000-0000-000000000000';

/**
 * A job whose process has been silent for this long goes to another. On the embedded database a
 * beat can wait long for the one connection, and there is no other process.
 */
const HEARTBEAT_SECONDS = { server: 10, embedded: 20 };

/** Each beat also tells a job whether it has been cancelled. */
const BEAT_SECONDS = 3;

export class Jobs {
  private readonly workers = new Map<string, string>();
  private readonly tracing: Tracing;
  private readonly countAttempt: Count;

  private constructor(
    private readonly boss: PgBoss,
    private readonly database: Database,
    private readonly terms: JobOptions,
    private readonly log: Log,
    { metrics, tracing }: Instruments,
  ) {
    this.tracing = tracing;
    this.countAttempt = metrics.counter({
      name: 'job_attempts_total',
      help: 'Attempts at jobs that ended in this process.',
      labels: ['queue', 'outcome'],
    });
  }

  static async start(
    database: Database,
    terms: JobOptions,
    log: Log,
    instruments = NO_INSTRUMENTS,
  ): Promise<Jobs> {
    const boss = bossOnPool(database.dataSource, database.embedded, terms.works);
    boss.on('error', (error) => {
      // A full disk has been logged once, and would fail every poll of every queue.
      if (!database.isDiskFull()) log.warn('The job queue failed', { err: error });
    });
    await boss.start();
    for (const { name } of declaredJobs()) {
      await boss.createQueue(name);
      // This fills pg-boss's queue cache. A miss inside a transaction needs a second connection.
      await boss.findJobs(name, { id: NO_JOB_ID });
    }
    return new Jobs(boss, database, terms, log, instruments);
  }

  /** Given a transaction's manager, the job exists exactly if that transaction commits. */
  async enqueue<Data extends object>(
    db: EntityManager,
    job: Job<Data>,
    data: NoInfer<Data>,
    { delaySeconds }: { delaySeconds?: number } = {},
  ): Promise<void> {
    const { requestId, traceParent } = currentContext();
    const stored: Stored<Data> = { data, requestId, traceParent };
    await this.boss.send(job.name, stored, {
      ...this.attemptOptions(job),
      startAfter: delaySeconds,
      db: db.queryRunner && (await connectionOf(db.queryRunner)),
    });
    // A worker in this process need not wait for its next poll, if the commit comes soon.
    const worker = this.workers.get(job.name);
    if (worker) setTimeout(() => this.boss.notifyWorker(worker), 50).unref();
  }

  async publish<Data extends object, Subscriber extends ServiceName>(
    db: EntityManager,
    event: DomainEvent<Data, Subscriber>,
    data: NoInfer<Data>,
    options: { delaySeconds?: number } = {},
  ): Promise<void> {
    for (const job of Object.values<Job<Data>>(event.deliveries)) {
      await this.enqueue(db, job, data, options);
    }
  }

  /** Runs the job in this process from now on. For an event, pass its delivery to this service. */
  async work<Data extends object>(
    job: Job<Data>,
    handler: JobHandler<Data>,
    { concurrency = 1 }: { concurrency?: number } = {},
  ): Promise<void> {
    if (!this.terms.works) return;
    if (job.cron) {
      const options = { ...this.attemptOptions(job), tz: 'UTC' };
      await this.boss.schedule(job.name, job.cron, { data: {} }, options);
    }
    const options = {
      localConcurrency: concurrency,
      pollingIntervalSeconds: job.cron ? 5 : 1,
      heartbeatRefreshSeconds: BEAT_SECONDS,
    };
    const worker = await this.boss.work<Stored<Data>>(job.name, options, async (batch) => {
      for (const taken of batch) await this.measure(taken, handler);
      // More may be waiting.
      this.boss.notifyWorker(worker);
    });
    this.workers.set(job.name, worker);
  }

  async retry(queue: string, id: string): Promise<void> {
    await this.boss.retry(queue, id);
  }

  async resume(queue: string, id: string): Promise<void> {
    await this.boss.resume(queue, id);
  }

  /** Within a transaction. Returns the job's data, or null if it had already ended. */
  async cancel(db: EntityManager, queue: string, id: string): Promise<object | null> {
    const options = { db: db.queryRunner && (await connectionOf(db.queryRunner)) };
    const { affected } = await this.boss.cancel(queue, id, options);
    const [job] = await this.boss.findJobs<Stored<object>>(queue, { id, ...options });
    return affected > 0 && job ? job.data.data : null;
  }

  /** Stops taking jobs, since one that starts while the process drains would be interrupted. */
  async withdraw(): Promise<void> {
    for (const name of this.workers.keys()) await this.boss.offWork(name, { wait: false });
  }

  /** Lets running jobs finish for a moment. Those that do not are run again later. */
  stop(): Promise<void> {
    return this.boss.stop({ graceful: true, timeout: 5000 });
  }

  private async measure<Data>(
    taken: BossJob<Stored<Data>>,
    handler: JobHandler<Data>,
  ): Promise<void> {
    const { requestId, traceParent } = taken.data;
    const span = this.tracing.start(`job ${taken.name}`, 'consumer', traceParent);
    let outcome = 'failed';
    try {
      const cause = { requestId, traceParent: span?.traceParent };
      await withRequestContext(cause, () => this.run(taken, handler));
      outcome = 'ok';
    } finally {
      this.countAttempt({ queue: taken.name, outcome });
      span?.end(outcome === 'ok' ? undefined : outcome);
    }
  }

  private async run<Data>(taken: BossJob<Stored<Data>>, handler: JobHandler<Data>): Promise<void> {
    const { id, name, retryCount, signal } = taken;
    try {
      await handler(taken.data.data, { id, attempt: retryCount + 1, signal });
    } catch (error) {
      this.log.error('A job failed', { job: name, id, err: error });
      // A failure that cannot be recorded would leave the job untouched until it looks abandoned.
      await retryDuringOutage(() => this.database.dataSource.query('SELECT 1'), signal);
      // pg-boss stores what is thrown, and a database error carries the query's values.
      // eslint-disable-next-line preserve-caught-error
      throw new Error(error instanceof Error ? error.message : String(error));
    }
  }

  private attemptOptions({ retries = 3, timeoutSeconds = 900 }: Job<object>): object {
    return {
      retryLimit: retries,
      retryDelay: 2,
      retryBackoff: true,
      expireInSeconds: timeoutSeconds,
      deleteAfterSeconds: this.terms.keptDays * 86_400,
      heartbeatSeconds: HEARTBEAT_SECONDS[this.database.embedded ? 'embedded' : 'server'],
    };
  }
}
