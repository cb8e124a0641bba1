import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { ApiError, defineJob } from '#contracts';
import { Jobs } from '#platform';
import { checkingTransaction } from '../checks/agent-analyses.js';
import { rescored } from '../checks/rescore.js';
import { Vault } from '../description/vault.js';
import { Asset } from '../store/asset.entity.js';
import { StoredTriage } from '../store/finding-triage.entity.js';

export const rescoreLapsed = defineJob('posture.rescore-lapsed', { cron: '*/5 * * * *' });

/** An asset's score is stored, so a risk whose acceptance has run out has to be put back into it. */
@Injectable()
export class LapsedAcceptances implements OnApplicationBootstrap {
  constructor(
    private readonly dataSource: DataSource,
    private readonly vault: Vault,
    private readonly jobs: Jobs,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(rescoreLapsed, () => this.rescoreAll(new Date()));
  }

  private async rescoreAll(now: Date): Promise<void> {
    const lapsed = await this.dataSource.manager.findBy(StoredTriage, {
      closedUntil: LessThanOrEqual(now),
    });
    for (const assetId of new Set(lapsed.map((row) => row.assetId))) {
      await this.rescore(assetId, now).catch((error: unknown) => {
        // An asset that cannot be decrypted must not hold up the others.
        if (!(error instanceof ApiError)) throw error;
      });
    }
  }

  private rescore(assetId: string, now: Date): Promise<void> {
    return checkingTransaction(this.dataSource, async (db) => {
      const lock = { mode: 'for_no_key_update' } as const;
      const asset = await db.findOne(Asset, { where: { id: assetId }, lock });
      if (!asset) return;
      await db.update(Asset, assetId, await rescored(db, asset, this.vault.describe(asset)));
      // To every query, null is as open as a time in the past. Here it marks what has been done.
      const lapsed = { assetId, closedUntil: LessThanOrEqual(now) };
      await db.update(StoredTriage, lapsed, { closedUntil: null });
    });
  }
}
