import { Controller, Param, Query } from '@nestjs/common';
import {
  cancelJob,
  getJob,
  JobList,
  JobsQuery,
  JobView,
  listJobs,
  type Origin,
  retryJob,
} from '#contracts';
import { Bus } from '#platform';
import { admin } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { From } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class JobsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/admin/jobs', {
    summary: 'The background jobs of all services, newest first',
    access: admin,
    reply: JobList,
  })
  list(@Query() query: JobsQuery): Promise<JobList> {
    return this.bus.send(listJobs, query);
  }

  @Route('GET /api/admin/jobs/:id', { summary: 'One job', access: admin, reply: JobView })
  get(@Param('id') id: string): Promise<JobView> {
    return this.bus.send(getJob, { id });
  }

  @Route('POST /api/admin/jobs/:id/retry', {
    summary: 'Run a failed or cancelled job again',
    access: admin,
    audit: auditedByAuth('job.retried'),
    reply: JobView,
    refuses: ['CONFLICT'],
  })
  retry(@From() origin: Origin, @Param('id') id: string): Promise<JobView> {
    return this.bus.send(retryJob, { ...origin, id });
  }

  @Route('POST /api/admin/jobs/:id/cancel', {
    summary: 'Cancel a waiting or running job',
    access: admin,
    audit: auditedByAuth('job.cancelled'),
    reply: JobView,
    refuses: ['CONFLICT'],
  })
  cancel(@From() origin: Origin, @Param('id') id: string): Promise<JobView> {
    return this.bus.send(cancelJob, { ...origin, id });
  }
}
