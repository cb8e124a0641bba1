import { Body, Controller, Param } from '@nestjs/common';
import { getRun, RunInput, RunView, StartedRun, startRun } from '#contracts';
import { Bus } from '#platform';
import { admin } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { Route } from '../../http/route.js';
import { runOf } from './snapshots.js';

@Controller()
export class RunsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/orchestrator/god-mode/run', {
    summary: 'Start the pipeline, unless it is running',
    access: admin,
    audit: audited('pipeline.started', { after: runOf }),
    reply: StartedRun,
  })
  run(@Body() input: RunInput): Promise<StartedRun> {
    return this.bus.send(startRun, input);
  }

  @Route('GET /api/orchestrator/god-mode/jobs/:id', {
    summary: "A run, with each phase's counts and time",
    access: admin,
    reply: RunView,
  })
  job(@Param('id') id: string): Promise<RunView> {
    return this.bus.send(getRun, { id });
  }
}
