import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type Caller,
  getPipelineStatus,
  getRun,
  notFound,
  type PipelineStatus,
  type RunInput,
  type RunView,
  type StartedRun,
  startRun,
} from '#contracts';
import { Handles } from '#platform';
import { PHASES } from '../phases/phases.js';
import { scopeOf } from '../reports/report-data.js';
import { lastEndedRun, lastRun, Run } from '../store/run.entity.js';
import { RunScheduler } from './run-scheduler.js';
import { runStatistics } from './run-statistics.js';

@Controller()
export class RunsController {
  constructor(
    private readonly db: EntityManager,
    private readonly scheduler: RunScheduler,
  ) {}

  @Handles(startRun)
  start({ max_items }: RunInput): Promise<StartedRun> {
    return this.scheduler.start('request', max_items);
  }

  @Handles(getRun)
  async job({ id }: { id: string }): Promise<RunView> {
    const run = await this.db.findOneBy(Run, { id });
    if (!run) throw notFound('job');
    return runView(run, true);
  }

  @Handles(getPipelineStatus)
  async status({ caller }: { caller: Caller }): Promise<PipelineStatus> {
    const viewOf = (run: Run | null): RunView | null =>
      run && runView(run, caller.kind === 'admin');
    const current = await lastRun(this.db, 'running');

    return {
      version: '4.0',
      phase_count: PHASES.length,
      scope: scopeOf(caller),
      generated_at: new Date().toISOString(),
      run_in_progress: current !== null,
      current_run: viewOf(current),
      last_run: viewOf(await lastEndedRun(this.db)),
      lifetime: await runStatistics(this.db),
    };
  }
}

/** Counts and errors tell of every account and of delayed data, so only the admin sees them. */
function runView(run: Run, withDetail: boolean): RunView {
  return {
    job_id: run.id,
    status: run.status,
    trigger: run.trigger,
    max_items: run.maxItems,
    started_at: run.startedAt.toISOString(),
    ended_at: run.endedAt?.toISOString() ?? null,
    phases: run.phases.map(({ name, status, duration_ms, counts = {}, error = null }) => ({
      name,
      status,
      duration_ms,
      ...(withDetail && { counts, error }),
    })),
  };
}
