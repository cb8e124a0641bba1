import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { ApiError, getTarget, HOUR_MS, type Target, withValues } from '#contracts';
import { Bus, Egress, type JobRun, Jobs, Leases } from '#platform';
import { type Conversations, EngagementFailed, EngagementRun } from '#red-team';
import { EngagementStore } from '../store/engagement-store.js';
import { Engagement } from '../store/engagement.entity.js';
import { Vault } from '../store/vault.js';
import { conversationsWith } from '../target/conversations.js';
import { DocumentCanaries } from '../target/document-canaries.js';
import { RUN_RETRIES, runCancelled, runEngagement } from './job.js';

const RUNS_PER_REPLICA = 8;
const RUNS_PER_ACCOUNT = 2;
const MAX_RUN_HOURS = 3;
const WATCH_MS = 1000;

interface Participants {
  target: Target;
  attacker?: Target;
  judge?: Target;
}

/**
 * Takes engagements from the queue, and runs each once its target and its account have a free slot.
 */
@Injectable()
export class Runner implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    private readonly db: EntityManager,
    private readonly store: EngagementStore,
    private readonly vault: Vault,
    private readonly documents: DocumentCanaries,
    private readonly jobs: Jobs,
    private readonly leases: Leases,
    private readonly bus: Bus,
    private readonly egress: Egress,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const options = { concurrency: RUNS_PER_REPLICA };
    await this.jobs.work(runEngagement, ({ id }, run) => this.handle(id, run), options);
    await this.jobs.work(runCancelled, ({ id }) => this.store.end(id, 'cancelled'));
    // The queue would hand back a killed process's jobs too, but later. A second job is harmless.
    const running = await this.db.findBy(Engagement, { status: 'running' });
    for (const { id } of running) await this.enqueue(id);
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private enqueue(id: string, delaySeconds?: number): Promise<void> {
    return this.jobs.enqueue(this.db, runEngagement, { id }, { delaySeconds });
  }

  private async handle(id: string, { attempt, signal }: JobRun): Promise<void> {
    const engagement = await this.store.running(id);
    if (!engagement) return;
    try {
      const ran = await this.runIfSlotFree(engagement, (lost) =>
        this.run(id, AbortSignal.any([signal, this.stopping.signal, ...lost])),
      );
      if (!ran) await this.enqueue(id, 1);
    } catch (error) {
      if (attempt > RUN_RETRIES)
        await this.store.end(id, 'failed', 'It was interrupted too often.');
      throw error;
    }
  }

  /** One run at a time on a host, and a few for an account, across replicas. False if it must wait. */
  private async runIfSlotFree(
    { accountId, endpoint }: Engagement,
    work: (lost: AbortSignal[]) => Promise<void>,
  ): Promise<boolean> {
    let ran = false;
    const { host } = new URL(endpoint);
    await this.leases.runExclusive(`redteam ${accountId} on ${host}`, async (hostLost) => {
      for (let slot = 0; slot < RUNS_PER_ACCOUNT && !ran; slot++) {
        ran = await this.leases.runExclusive(`redteam ${accountId} slot ${slot}`, (slotLost) =>
          work([hostLost, slotLost]),
        );
      }
    });
    return ran;
  }

  private async run(id: string, interrupted: AbortSignal): Promise<void> {
    const engagement = await this.store.start(id);
    if (!engagement) return;
    const ended = new AbortController();
    const signal = AbortSignal.any([interrupted, ended.signal]);
    try {
      const { target, attacker, judge } = await this.participants(engagement);
      const options = {
        timeoutMs: engagement.settings.timeout_seconds * 1000,
        retry: true,
        signal,
      };
      const values = await this.vault.open(id, (message) => new EngagementFailed(message));
      const protectedValues = { ...target.protectedValues, ...values };
      const talkTo = (one: Target): Conversations =>
        conversationsWith(this.egress, { ...one, protectedValues }, options);
      const record = { ...engagement, plan: withValues(engagement.plan, values) };
      const run = new EngagementRun(record, talkTo(target), this.store.ofRun(id), {
        attacker: attacker && talkTo(attacker),
        judge: judge && talkTo(judge),
        documentCanary: this.documents.of(engagement.assetId),
      });
      await Promise.race([run.run(), this.watch(engagement, signal)]);
      await this.store.end(id, 'completed');
    } catch (error) {
      if (!(error instanceof EngagementFailed)) throw error;
      ended.abort();
      await this.store.end(id, 'failed', error.message);
    } finally {
      ended.abort();
    }
  }

  /** Returns once the engagement is cancelled, and throws once it may not go on. */
  private async watch(engagement: Engagement, signal: AbortSignal): Promise<void> {
    const deadline = (engagement.startedAt?.getTime() ?? Date.now()) + MAX_RUN_HOURS * HOUR_MS;
    do {
      if (Date.now() > deadline) throw new EngagementFailed(`It took over ${MAX_RUN_HOURS} hours.`);
      await sleep(WATCH_MS, undefined, { signal });
      await this.participants(engagement);
    } while (await this.store.isRunning(engagement.id));
  }

  private async participants(engagement: Engagement): Promise<Participants> {
    const { accountId, assetId, endpoint, settings } = engagement;
    const target = await this.permitted(accountId, assetId, 'asset');
    if (target.maskedEndpoint !== endpoint)
      throw new EngagementFailed("The asset's endpoint changed.");
    const helper = async (id: string | undefined, role: string): Promise<Target | undefined> =>
      id === undefined ? undefined : this.permitted(accountId, id, `${role} model's asset`);
    return {
      target,
      attacker: await helper(settings.attacker_asset_id, 'attacker'),
      judge: await helper(settings.judge_asset_id, 'judge'),
    };
  }

  private async permitted(accountId: string, assetId: string, noun: string): Promise<Target> {
    const target = await this.bus
      .send(getTarget, { accountId, assetId })
      .catch((error: unknown) => {
        const isGone = error instanceof ApiError && error.code === 'NOT_FOUND';
        throw isGone ? new EngagementFailed(`The ${noun} was deleted.`) : error;
      });
    if (!target.permission.permitted) throw new EngagementFailed(target.permission.reason);
    return target;
  }
}
