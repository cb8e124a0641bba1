import { Controller, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  assetDeleted,
  deleteEngagement,
  type EngagementRef,
  type EngagementView,
} from '#contracts';
import { Handles, Jobs } from '#platform';
import { EngagementStore } from '../store/engagement-store.js';
import { engagementView } from '../store/engagement-view.js';
import { Engagement } from '../store/engagement.entity.js';

/** An engagement takes its transcripts with it. One that is running stops within a second. */
@Controller()
export class DeletionController implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly store: EngagementStore,
    private readonly jobs: Jobs,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(assetDeleted.deliveries.redteam, async ({ accountId, assetId }) => {
      // One by one, so that reads can run in between on the embedded database.
      const found = await this.db.find(Engagement, {
        select: { id: true },
        where: { accountId, assetId },
      });
      for (const { id } of found) await this.db.delete(Engagement, { id });
    });
  }

  @Handles(deleteEngagement)
  async delete(ref: EngagementRef): Promise<EngagementView> {
    const engagement = await this.store.owned(ref);
    await this.db.delete(Engagement, { id: engagement.id });
    return engagementView(engagement);
  }
}
