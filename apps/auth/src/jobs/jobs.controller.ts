import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  cancelJob,
  getJob,
  type JobList,
  type JobsQuery,
  type JobView,
  listJobs,
  retryJob,
} from '#contracts';
import { Handles, JobRecords, Jobs, Log, Metrics } from '#platform';
import { reportQueues } from './queue-metrics.js';

@Controller()
export class JobsController {
  private readonly records: JobRecords;

  constructor(
    dataSource: DataSource,
    jobs: Jobs,
    metrics: Metrics,
    private readonly log: Log,
  ) {
    this.records = new JobRecords(dataSource, jobs);
    reportQueues(metrics, this.records);
  }

  @Handles(listJobs)
  list(query: JobsQuery): Promise<JobList> {
    return this.records.list(query);
  }

  @Handles(getJob)
  get({ id }: { id: string }): Promise<JobView> {
    return this.records.get(id);
  }

  @Handles(retryJob)
  async retry({ id }: { id: string }): Promise<JobView> {
    const job = await this.records.retry(id);
    this.log.info('The admin retried a job', { job: job.queue, id });
    return job;
  }

  @Handles(cancelJob)
  async cancel({ id }: { id: string }): Promise<JobView> {
    const job = await this.records.cancel(id);
    this.log.info('The admin cancelled a job', { job: job.queue, id });
    return job;
  }
}
