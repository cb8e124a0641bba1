import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type Alert, alertsRaised, ApiError, type PhaseView, type RunStatus } from '#contracts';
import { Bus, isDatabaseOutage, Jobs, Leases, Log, queryRows } from '#platform';
import type { Phase } from '../phases/phase.js';
import { PHASES } from '../phases/phases.js';
import { Results } from '../store/results.js';
import { lastRun, Run } from '../store/run.entity.js';
import { runCancelled, runPipeline } from './job.js';

/** While a service is unavailable, the job is tried this many times before its phase fails. */
const TRIES_WHEN_UNAVAILABLE = 4;

// The run before stays too, for a reader who has just looked it up.
const DROP_OLD_RESULTS = `
  DELETE FROM orchestrator.results WHERE run_id <> $1 AND run_id NOT IN (
    SELECT id FROM orchestrator.runs WHERE status = 'completed' ORDER BY position DESC LIMIT 2)`;

/** Runs the phases in order. Each is recorded as it ends, so a run resumes where it was killed. */
@Injectable()
export class PipelineRunner implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly leases: Leases,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.jobs.work(runPipeline, async ({ id }, { attempt, signal }) => {
      const ran = await this.leases.runExclusive('orchestrator run', (lost) =>
        this.run(id, attempt, AbortSignal.any([signal, lost, this.stopping.signal])),
      );
      if (!ran) await this.jobs.enqueue(this.db, runPipeline, { id }, { delaySeconds: 2 });
    });
    await this.jobs.work(runCancelled, ({ id }) => this.end(id, 'cancelled'));
    // The queue would hand back a killed process's job too, but later.
    const unfinished = await lastRun(this.db, 'running');
    if (unfinished) await this.jobs.enqueue(this.db, runPipeline, { id: unfinished.id });
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private async run(id: string, attempt: number, signal: AbortSignal): Promise<void> {
    const run = await this.db.findOneBy(Run, { id, status: 'running' });
    if (!run) return;
    for (const [index, phase] of PHASES.entries()) {
      if (run.phases[index]?.status === 'completed') continue;
      signal.throwIfAborted();
      await this.record(run, index, { name: phase.name, status: 'running', duration_ms: null });
      const outcome = await this.runPhase(run, phase, attempt, signal);
      await this.record(run, index, outcome);
      if (outcome.status === 'failed') return this.end(id, 'failed', phase.name);
    }
    await this.end(id, 'completed');
  }

  private async runPhase(
    run: Run,
    phase: Phase,
    attempt: number,
    signal: AbortSignal,
  ): Promise<PhaseView> {
    const started = performance.now();
    const timed = (): Pick<PhaseView, 'name' | 'duration_ms'> => ({
      name: phase.name,
      duration_ms: Math.round(performance.now() - started),
    });
    try {
      const results = new Results(this.db, run.id);
      const counts = await phase.run({
        bus: this.bus,
        results,
        maxItems: run.maxItems,
        trigger: run.trigger,
      });
      return { ...timed(), status: 'completed', counts, error: null };
    } catch (error) {
      const isUnavailable =
        error instanceof ApiError ? error.code === 'UNAVAILABLE' : isDatabaseOutage(error);
      if (signal.aborted || (isUnavailable && attempt < TRIES_WHEN_UNAVAILABLE)) throw error;
      this.log.error('A phase failed', { phase: phase.name, err: error });
      const message = error instanceof ApiError ? error.message : 'An internal error. See the log.';
      return { ...timed(), status: 'failed', counts: {}, error: message };
    }
  }

  private async record(run: Run, index: number, phase: PhaseView): Promise<void> {
    run.phases[index] = phase;
    await this.db.update(Run, run.id, { phases: run.phases });
  }

  /** Reports are those of the last completed run, so a failed one replaces nothing. */
  private end(id: string, status: RunStatus, failedPhase: string | null = null): Promise<void> {
    return this.db.transaction(async (db) => {
      const ending = { status, endedAt: new Date() };
      const { affected } = await db.update(Run, { id, status: 'running' }, ending);
      await queryRows(db, DROP_OLD_RESULTS, [id]);
      if (!affected) return;
      await this.jobs.publish(db, alertsRaised, { alerts: [endAlert(id, status, failedPhase)] });
    });
  }
}

/** Every account's webhooks may receive it, so it has none of the run's counts. */
function endAlert(id: string, status: RunStatus, failedPhase: string | null): Alert {
  const data = { job_id: id, status, failed_phase: failedPhase };
  const timestamp = new Date().toISOString();
  return { key: id, accountId: null, event: { type: 'run.ended', timestamp, data } };
}
