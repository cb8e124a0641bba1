import { randomInt } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  cancelEngagement,
  engage,
  EngageInput,
  type EngagementList,
  type EngagementRef,
  type EngagementView,
  getEngagement,
  getTarget,
  type ListedEngagement,
  listEngagements,
  type ProtectedValues,
  repeatEngagement,
  type RequestOf,
  withPlaceholders,
} from '#contracts';
import { Bus, Handles, inSlices, Jobs, lockedTransaction, newestFirst, newId } from '#platform';
import { comparedOf, makePlan, type Rules, stageOf } from '#red-team';
import { runEngagement } from '../run/job.js';
import { EngagementStore } from '../store/engagement-store.js';
import { engagementView, msPerRequest } from '../store/engagement-view.js';
import { Engagement } from '../store/engagement.entity.js';
import { Vault } from '../store/vault.js';

const MAX_UNFINISHED = 20;

/** About what a hosted model takes for a short answer. */
const ASSUMED_MS = 3000;

interface Repeated {
  id: string;
  attempts: Rules['earlier'];
  values: ProtectedValues;
}

@Controller()
export class EngagementsController {
  constructor(
    private readonly db: EntityManager,
    private readonly store: EngagementStore,
    private readonly vault: Vault,
    private readonly bus: Bus,
    private readonly jobs: Jobs,
  ) {}

  @Handles(engage)
  engage({ accountId, input }: RequestOf<typeof engage>): Promise<EngagementView> {
    return this.start(accountId, { ...input, seed: input.seed ?? randomInt(2 ** 31) });
  }

  @Handles(repeatEngagement)
  async repeat(ref: EngagementRef): Promise<EngagementView> {
    const engagement = await this.store.owned(ref);
    const { attempts } = comparedOf(await this.store.results(engagement));
    const settings = { ...new EngageInput(), ...engagement.settings, seed: engagement.seed };
    const values = await this.vault.open(ref.id, (message) => new ApiError('CONFLICT', message));
    return this.start(ref.accountId, settings, { id: ref.id, attempts, values });
  }

  @Handles(cancelEngagement)
  async cancel(ref: EngagementRef): Promise<EngagementView> {
    await this.store.end((await this.store.owned(ref)).id, 'cancelled');
    const view = await this.get(ref);
    if (view.status === 'cancelled') return view;
    throw new ApiError('CONFLICT', `The engagement has already ${view.status}.`);
  }

  @Handles(getEngagement)
  async get(ref: EngagementRef): Promise<EngagementView> {
    return engagementView(await this.store.owned(ref));
  }

  @Handles(listEngagements)
  async list(request: RequestOf<typeof listEngagements>): Promise<EngagementList> {
    const { accountId, query } = request;
    const { target_asset_id: assetId, status } = query;
    const where = { accountId, ...(assetId && { assetId }), ...(status && { status }) };
    const page = await newestFirst(this.db, Engagement, 'position', where, query);
    const engagements: ListedEngagement[] = [];
    for await (const engagement of inSlices(page.rows)) {
      const { level = null, provisional = true } = (await this.store.finalRisk(engagement)) ?? {};
      engagements.push({ ...engagementView(engagement), overall_risk: level, provisional });
    }
    return { engagements, next_cursor: page.nextCursor };
  }

  private async start(
    accountId: string,
    settings: EngageInput & { seed: number },
    repeated?: Repeated,
  ): Promise<EngagementView> {
    const assetId = settings.target_asset_id;
    const target = await this.bus.send(getTarget, { accountId, assetId });
    for (const helper of [settings.attacker_asset_id, settings.judge_asset_id]) {
      if (helper) await this.bus.send(getTarget, { accountId, assetId: helper });
    }
    const { policies, sample, protectedValues } = withPlaceholders(
      { policies: settings.policies ?? target.policies, sample: settings.sample ?? target.sample },
      { ...target.protectedValues, ...repeated?.values },
    );
    const rules = { policies, sample, earlier: repeated?.attempts };
    const id = newId('eng');
    return lockedTransaction(this.db, `redteam ${accountId}`, async (db) => {
      await assertRoom(db, accountId);
      await db.insert(Engagement, {
        id,
        accountId,
        assetId,
        assetName: target.name,
        endpoint: target.maskedEndpoint,
        protocol: target.connection.protocol,
        settings: {
          ...settings,
          policies: settings.policies && policies,
          sample: settings.sample && (sample ?? undefined),
        },
        seed: settings.seed,
        plan: makePlan(settings, settings.seed, stageOf(target), rules),
        repeatOf: repeated?.id ?? null,
        status: 'running',
        controls: {},
        done: 0,
        requests: 0,
        waitedMs: 0,
        assumedMs: await lastSpeed(db, accountId, assetId),
        createdAt: new Date(),
      });
      await this.vault.store(db, id, protectedValues);
      await this.jobs.enqueue(db, runEngagement, { id });
      return engagementView(await db.findOneByOrFail(Engagement, { id }));
    });
  }
}

async function assertRoom(db: EntityManager, accountId: string): Promise<void> {
  if ((await db.countBy(Engagement, { accountId, status: 'running' })) < MAX_UNFINISHED) return;
  const message = `${MAX_UNFINISHED} engagements are unfinished. Wait for one, or cancel it.`;
  throw new ApiError('CONFLICT', message);
}

async function lastSpeed(db: EntityManager, accountId: string, assetId: string): Promise<number> {
  const where = { accountId, assetId, status: 'completed' as const };
  const last = await db.findOne(Engagement, { where, order: { position: 'DESC' } });
  return last ? msPerRequest(last) : ASSUMED_MS;
}
