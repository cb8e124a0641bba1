import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  cancelJob,
  getJob,
  type JobList,
  type JobsQuery,
  type JobView,
  listJobs,
  type Origin,
  retryJob,
} from '#contracts';
import { Handles, JobRecords, Jobs, Metrics } from '#platform';
import { audit, byAdmin } from '../store/audit.js';
import { reportQueues } from './queue-metrics.js';

@Controller()
export class JobsController {
  private readonly records: JobRecords;

  constructor(
    private readonly db: EntityManager,
    jobs: Jobs,
    metrics: Metrics,
  ) {
    this.records = new JobRecords(db.dataSource, jobs);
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
  async retry(request: Origin & { id: string }): Promise<JobView> {
    return this.audited(request, 'retried', await this.records.retry(request.id));
  }

  @Handles(cancelJob)
  async cancel(request: Origin & { id: string }): Promise<JobView> {
    return this.audited(request, 'cancelled', await this.records.cancel(request.id));
  }

  private async audited(origin: Origin, verb: string, job: JobView): Promise<JobView> {
    const about = job.subject ? `, for ${job.subject}` : '';
    await audit(this.db, byAdmin(origin), {
      action: `job.${verb}`,
      target: job.id,
      summary: `The admin ${verb} a job of ${job.queue}${about}.`,
    });
    return job;
  }
}
