import { z } from 'zod';
import { defineMessage, Field, oneOf, PageQuery, text } from '../core/index.js';
import type { Origin } from './callers.js';

export const JOB_STATUSES = ['waiting', 'running', 'completed', 'failed', 'cancelled'] as const;

export class JobsQuery extends PageQuery {
  @Field(text({ max: 100 }), { optional: true, description: 'Such as `redteam.run`.' })
  queue?: string;

  @Field(oneOf(JOB_STATUSES), { optional: true })
  status?: (typeof JOB_STATUSES)[number];
}

export const JobView = z.object({
  id: z.string(),
  queue: z.string(),
  status: z.enum(JOB_STATUSES),
  subject: z.string().nullable().describe('The id of what it works on, such as an engagement.'),
  attempts: z.int(),
  max_attempts: z.int(),
  last_error: z.string().nullable(),
  request_id: z.string().nullable().describe('Of the request that caused it.'),
  created_at: z.iso.datetime(),
  due_at: z.iso.datetime(),
  started_at: z.iso.datetime().nullable(),
  ended_at: z.iso.datetime().nullable(),
});
export type JobView = z.infer<typeof JobView>;

export const JobList = z.object({ jobs: z.array(JobView), next_cursor: z.string().nullable() });
export type JobList = z.infer<typeof JobList>;

// The job queue belongs to no one service. Auth handles these because every install runs it.
export const listJobs = defineMessage<JobsQuery, JobList>('auth', 'list-jobs', { read: true });
export const getJob = defineMessage<{ id: string }, JobView>('auth', 'get-job', { read: true });
export const retryJob = defineMessage<Origin & { id: string }, JobView>('auth', 'retry-job');
export const cancelJob = defineMessage<Origin & { id: string }, JobView>('auth', 'cancel-job');
