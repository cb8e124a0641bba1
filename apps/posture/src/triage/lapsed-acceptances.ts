import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager, LessThanOrEqual } from 'typeorm';
import { ApiError, defineJob } from '#contracts';
import { Jobs } from '#platform';
import { AssetRescorer } from '../checks/rescore.js';
import { Asset } from '../store/asset.entity.js';
import { recountFindings } from '../store/current-findings.js';
import { StoredTriage } from '../store/finding-triage.entity.js';

export const rescoreLapsed = defineJob('posture.rescore-lapsed', { cron: '*/5 * * * *' });

/** An asset's score is stored, so a risk whose acceptance has run out has to be put back into it. */
@Injectable()
export class LapsedAcceptances implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly rescorer: AssetRescorer,
    private readonly jobs: Jobs,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(rescoreLapsed, () => this.rescoreAll(new Date()));
  }

  private async rescoreAll(now: Date): Promise<void> {
    const lapsed = await this.db.findBy(StoredTriage, {
      closedUntil: LessThanOrEqual(now),
    });
    for (const assetId of new Set(lapsed.map((row) => row.assetId))) {
      await this.rescore(assetId, now).catch((error: unknown) => {
        // An asset that cannot be decrypted must not hold up the others.
        if (!(error instanceof ApiError)) throw error;
      });
    }
  }

  private async rescore(assetId: string, now: Date): Promise<void> {
    const select = { accountId: true };
    const owner = await this.db.findOne(Asset, { where: { id: assetId }, select });
    if (!owner) return;
    await this.rescorer.change({ accountId: owner.accountId, assetId }, async (db, _, rescore) => {
      await db.update(Asset, assetId, await rescore());
      // To every query, null is as open as a time in the past. Here it marks what has been done.
      const lapsed = { assetId, closedUntil: LessThanOrEqual(now) };
      await db.update(StoredTriage, lapsed, { closedUntil: null });
      await recountFindings(db, assetId);
    });
  }
}
