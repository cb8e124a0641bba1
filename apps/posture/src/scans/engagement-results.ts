import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { engagementEnded, type EngagementOutcome } from '#contracts';
import { Jobs } from '#platform';
import { Asset } from '../store/asset.entity.js';
import { EngagementResult } from '../store/engagement-result.entity.js';
import { Scanner } from './scanner.js';

/** Takes a red team's results into the asset's scan and score. */
@Injectable()
export class EngagementResults implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly scanner: Scanner,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(engagementEnded.deliveries.posture, (outcome) => this.take(outcome));
  }

  private async take(outcome: EngagementOutcome): Promise<void> {
    const { accountId, assetId, engagementId, overallRisk, categories } = outcome;
    const endedAt = new Date(outcome.endedAt);
    // An engagement that concluded nothing says nothing of the asset.
    if (!categories.some(({ conclusive }) => conclusive > 0)) return;
    // A change of endpoint ends a running engagement, whose results are then of the earlier one.
    const attacked = { id: assetId, accountId, maskedEndpoint: outcome.endpoint };
    if (!(await this.db.existsBy(Asset, attacked))) return;

    const result = { engagementId, accountId, assetId, endedAt, overallRisk, categories };
    const insert = this.db.createQueryBuilder().insert().into(EngagementResult);
    await insert
      .values({ ...result, scanned: false })
      .orIgnore()
      .execute();
    if (await this.db.existsBy(EngagementResult, { engagementId, scanned: true })) return;
    // Only a tier with live intelligence can start an engagement.
    await this.scanner.scan({ accountId, assetId, trigger: 'engagement', visibility: 'live' });
  }
}
