import type { DataSource } from 'typeorm';
import { z } from 'zod';
import {
  ApiError,
  cancellationQueue,
  decodeCursor,
  type JobList,
  type JobsQuery,
  type JobView,
  notFound,
  pageOf,
} from '#contracts';
import { queryRows, SqlValues } from '../database/sql.js';
import type { Jobs } from './jobs.js';

const STATUS = `CASE state WHEN 'created' THEN 'waiting' WHEN 'retry' THEN 'waiting'
  WHEN 'active' THEN 'running' ELSE state::text END`;

/** pg-boss keeps a queue of its own for schedules. */
const OURS = `NOT starts_with(name, '__pgboss__')`;

const iso = (column: string, digits = 'MS'): string =>
  `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.${digits}"Z"')`;

// Of a job's data, only the id is shown: the rest may be an account's own.
const VIEW = `id, name AS queue, ${STATUS} AS status, data #>> '{data,id}' AS subject,
  retry_count + (started_on IS NOT NULL)::int AS attempts, retry_limit + 1 AS max_attempts,
  coalesce(output ->> 'message', output #>> '{value,message}', output ->> 'value') AS last_error,
  data ->> 'requestId' AS request_id, ${iso('created_on')} AS created_at,
  ${iso('start_after')} AS due_at, ${iso('started_on')} AS started_at,
  ${iso('completed_on')} AS ended_at`;

const QUEUES = `
  SELECT name AS queue,
    count(*) FILTER (WHERE state < 'active')::int AS waiting,
    count(*) FILTER (WHERE state = 'active')::int AS running,
    count(*) FILTER (WHERE state = 'failed')::int AS failed,
    coalesce(extract(epoch FROM now() - min(start_after)
      FILTER (WHERE state < 'active' AND start_after < now())), 0)::float AS "overdueSeconds"
  FROM jobs.queue LEFT JOIN jobs.job USING (name) WHERE ${OURS} GROUP BY name`;

const Position = z.tuple([z.iso.datetime().regex(/^[1-9]/), z.guid()]);

export interface QueueState {
  queue: string;
  waiting: number;
  running: number;
  failed: number;
  /** How long the oldest job that is due has waited. */
  overdueSeconds: number;
}

/** The queue as an operator sees it, across all services. */
export class JobRecords {
  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: Jobs,
  ) {}

  async list({ queue, status, limit, cursor }: JobsQuery): Promise<JobList> {
    const values = new SqlValues();
    const before = decodeCursor(cursor, Position);
    const conditions = [
      OURS,
      queue && `name = ${values.add(queue)}`,
      status && `${STATUS} = ${values.add(status)}`,
      before && `(created_on, id) < (${values.add(before[0])}, ${values.add(before[1])})`,
    ];
    const found = await queryRows<JobView & { position: string }>(
      this.dataSource.manager,
      `SELECT ${VIEW}, ${iso('created_on', 'US')} AS position FROM jobs.job
       WHERE ${conditions.filter(Boolean).join(' AND ')}
       ORDER BY created_on DESC, id DESC LIMIT ${values.add(limit + 1)}`,
      values.all,
    );
    const { rows, nextCursor } = pageOf(found, limit, ({ position, id }) => [position, id]);
    return { jobs: rows.map(({ position, ...job }) => job), next_cursor: nextCursor };
  }

  async get(id: string): Promise<JobView> {
    const sql = `SELECT ${VIEW} FROM jobs.job WHERE id = $1 AND ${OURS}`;
    const isId = z.guid().safeParse(id).success;
    const [job] = isId ? await queryRows<JobView>(this.dataSource.manager, sql, [id]) : [];
    if (!job) throw notFound('job');
    return job;
  }

  /** Gives a failed or cancelled job one more attempt. */
  async retry(id: string): Promise<JobView> {
    const { queue, status } = await this.get(id);
    if (status === 'failed') await this.jobs.retry(queue, id);
    else if (status === 'cancelled') await this.jobs.resume(queue, id);
    else throw new ApiError('CONFLICT', `This job is ${status}, so there is nothing to retry.`);
    return this.get(id);
  }

  async cancel(id: string): Promise<JobView> {
    const { queue } = await this.get(id);
    const queues = await this.queues();
    const tellsOwner = queues.some((one) => one.queue === cancellationQueue(queue));
    await this.dataSource.transaction(async (db) => {
      const data = await this.jobs.cancel(db, queue, id);
      if (!data) throw new ApiError('CONFLICT', 'This job has already ended.');
      if (tellsOwner) await this.jobs.enqueue(db, { name: cancellationQueue(queue) }, data);
    });
    return this.get(id);
  }

  queues(): Promise<QueueState[]> {
    return queryRows(this.dataSource.manager, QUEUES);
  }
}
