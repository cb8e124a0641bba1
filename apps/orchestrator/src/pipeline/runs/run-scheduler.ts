import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { defineJob, MAX_ACTIVE_CVES, MINUTE_MS, type StartedRun, topThreats } from '#contracts';
import {
  Bus,
  Jobs,
  lockedTransaction,
  newId,
  numberSetting,
  parseSettings,
  Settings,
} from '#platform';
import { PHASES } from '../phases/phases.js';
import { Results } from '../store/results.js';
import { lastEndedRun, lastRun, Run } from '../store/run.entity.js';
import { runPipeline } from './job.js';

const startIfDue = defineJob('orchestrator.start-if-due', { cron: '* * * * *', retries: 2 });

const SETTINGS = {
  BARTIZAN_PIPELINE_MINUTES: numberSetting(0, 7 * 24 * 60).default(60),
  BARTIZAN_PIPELINE_ITEMS: numberSetting(1, MAX_ACTIVE_CVES).default(100),
};

/** Newer data starts a run early, but no sooner than this after the last. */
const MIN_PAUSE_MINUTES = 5;

/** Starts runs, on request and by itself. */
@Injectable()
export class RunScheduler implements OnApplicationBootstrap {
  private readonly settings: Record<keyof typeof SETTINGS, number>;

  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly bus: Bus,
    settings: Settings,
  ) {
    this.settings = parseSettings(SETTINGS, settings.env);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.jobs.work(startIfDue, async () => (await this.isDue()) && this.start('schedule'));
    await this.jobs.enqueue(this.db, startIfDue, {}, { delaySeconds: 3 });
  }

  start(
    trigger: Run['trigger'],
    maxItems = this.settings.BARTIZAN_PIPELINE_ITEMS,
  ): Promise<StartedRun> {
    return lockedTransaction(this.db, 'orchestrator run', async (db) => {
      const running = await lastRun(db, 'running');
      const id = running?.id ?? newId('job');
      if (!running) {
        const phases = PHASES.map(({ name }) => ({
          name,
          status: 'pending' as const,
          duration_ms: null,
        }));
        await db.insert(Run, {
          id,
          status: 'running',
          trigger,
          maxItems,
          phases,
          startedAt: new Date(),
        });
        await this.jobs.enqueue(db, runPipeline, { id });
      }
      return { success: true, job_id: id, status: 'running', already_running: running !== null };
    });
  }

  private async isDue(): Promise<boolean> {
    const every = this.settings.BARTIZAN_PIPELINE_MINUTES;
    if (every === 0) return false;
    const { as_of: newest } = await this.bus.send(topThreats, { caller: { kind: 'admin' } });
    const last = await lastEndedRun(this.db);
    if (!last) return newest !== null;

    const minutes = (Date.now() - last.startedAt.getTime()) / MINUTE_MS;
    const seen = await new Results(this.db, last.id).get('active', 'live');
    if (seen?.asOf === null && newest !== null) return true;
    return minutes >= every || (minutes >= MIN_PAUSE_MINUTES && seen?.asOf !== newest);
  }
}
