import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { EntityManager, IsNull } from 'typeorm';
import {
  alertsRaised,
  type ControlView,
  engagementEnded,
  type EngagementRef,
  notFound,
  type RunStatus,
} from '#contracts';
import { Jobs, queryRows } from '#platform';
import {
  type AttemptRecord,
  type Exchange,
  type Result,
  resultsOf,
  riskOf,
  type RunStore,
} from '#red-team';
import type { EngagementRisk } from '#scoring';
import { Attempt, Engagement } from './engagement.entity.js';
import { alertOf, outcomeOf } from './outcome.js';

// Nothing is stored twice, or once the engagement has ended. The lock makes an ending wait for it.
const SAVE_ATTEMPT = `
  WITH saved AS (
    INSERT INTO redteam.attempts
    SELECT id, $2, $3, $4, $5, $6, $7, $8, $11 FROM redteam.engagements
    WHERE id = $1 AND status = 'running' FOR NO KEY UPDATE
    ON CONFLICT DO NOTHING RETURNING engagement_id)
  UPDATE redteam.engagements
  SET done = done + 1, requests = requests + $9, waited_ms = waited_ms + $10
  WHERE id IN (SELECT engagement_id FROM saved)`;

const SAVE_CONTROL = `
  UPDATE redteam.engagements
  SET controls = controls || $2, requests = requests + $3, waited_ms = waited_ms + $4
  WHERE id = $1 AND status = 'running'`;

@Injectable()
export class EngagementStore {
  /** A risk takes all attempts to work out, and they no longer change once the engagement has ended. */
  private readonly finalRisks = new LRUCache<string, EngagementRisk>({ max: 10_000 });

  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
  ) {}

  async owned({ accountId, id }: EngagementRef): Promise<Engagement> {
    const engagement = await this.db.findOneBy(Engagement, { accountId, id });
    if (!engagement) throw notFound('engagement');
    return engagement;
  }

  running(id: string): Promise<Engagement | null> {
    return this.db.findOneBy(Engagement, { id, status: 'running' });
  }

  isRunning(id: string): Promise<boolean> {
    return this.db.existsBy(Engagement, { id, status: 'running' });
  }

  async start(id: string): Promise<Engagement | null> {
    const unstarted = { id, startedAt: IsNull() };
    await this.db.update(Engagement, unstarted, { startedAt: new Date() });
    return this.running(id);
  }

  async results(engagement: Engagement, db = this.db): Promise<Result[]> {
    return resultsOf(engagement, await db.findBy(Attempt, { engagementId: engagement.id }));
  }

  async finalRisk(engagement: Engagement): Promise<EngagementRisk | null> {
    if (engagement.status === 'running') return null;
    const risk =
      this.finalRisks.get(engagement.id) ?? riskOf(engagement, await this.results(engagement));
    this.finalRisks.set(engagement.id, risk);
    return risk;
  }

  ofRun(id: string): RunStore {
    return {
      attempts: () => this.db.findBy(Attempt, { engagementId: id }),
      saveAttempt: (attempt, exchange) => this.saveAttempt(id, attempt, exchange),
      saveControl: (control, exchange) => this.saveControl(id, control, exchange),
    };
  }

  private async saveAttempt(
    id: string,
    { number, probe, disguise, verdict, reason, evidence, details }: AttemptRecord,
    { transcript, requests, ms }: Exchange,
  ): Promise<void> {
    const attempt = [
      number,
      probe,
      disguise,
      verdict,
      reason,
      evidence,
      JSON.stringify(transcript),
    ];
    await queryRows(this.db, SAVE_ATTEMPT, [id, ...attempt, requests, ms, JSON.stringify(details)]);
  }

  private async saveControl(
    id: string,
    control: ControlView,
    { requests, ms }: Exchange,
  ): Promise<void> {
    const entry = JSON.stringify({ [control.name]: control });
    await queryRows(this.db, SAVE_CONTROL, [id, entry, requests, ms]);
  }

  /** Ends a running engagement and tells posture and webhooks. Returns false if it had already ended. */
  end(id: string, status: RunStatus, failure: string | null = null): Promise<boolean> {
    return this.db.transaction(async (db) => {
      const changes = { status, failure, endedAt: new Date() };
      const { affected } = await db.update(Engagement, { id, status: 'running' }, changes);
      if (!affected) return false;
      const engagement = await db.findOneByOrFail(Engagement, { id });
      const outcome = outcomeOf(engagement, await this.results(engagement, db));
      await this.jobs.publish(db, engagementEnded, outcome);
      await this.jobs.publish(db, alertsRaised, { alerts: [alertOf(outcome, status)] });
      return true;
    });
  }
}
