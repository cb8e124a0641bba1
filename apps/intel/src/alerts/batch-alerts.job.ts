import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager, MoreThan } from 'typeorm';
import { type Alert, alertsRaised } from '#contracts';
import { Jobs } from '#platform';
import { GroupDirectoryService } from '../features/groups/group-directory.service.js';
import { Watchlists } from '../features/watchlists/watchlists.service.js';
import { StoredWatchlist } from '../store/entities/watchlist.entity.js';
import { IndicatorPolicies } from '../store/policy/indicator-policy.js';
import { type BatchChanges, raiseBatchAlerts } from './batch-changes.js';
import { ransomwareAlerts } from './ransomware-alerts.js';
import { packagesOf, watchlistAlerts } from './watchlist-alerts.js';

const WATCHLISTS_PER_PAGE = 5;

/** Raises the watchlist hits and ransomware activity of a batch that has been stored. */
@Injectable()
export class BatchAlertsJob implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly directories: GroupDirectoryService,
    private readonly policies: IndicatorPolicies,
    private readonly watchlists: Watchlists,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(raiseBatchAlerts, async (news) => {
      if (news.threats.length > 0) await this.matchWatchlists(news);
      if (news.victims.length > 0) {
        await this.raise(ransomwareAlerts(news, await this.directories.current()));
      }
    });
  }

  private async matchWatchlists(news: BatchChanges): Promise<void> {
    const db = this.db;
    const rules = await this.policies.rules.current(db);
    const packages = await packagesOf(db, rules.redistributes('osv') ? news.threats : []);
    for (let after: string | undefined = ''; after !== undefined;) {
      const lists: StoredWatchlist[] = await db.find(StoredWatchlist, {
        where: { id: MoreThan(after) },
        order: { id: 'ASC' },
        take: WATCHLISTS_PER_PAGE,
      });
      for (const list of lists) {
        const watch = await this.watchlists.matcherFor(list.entries);
        await this.raise(await watchlistAlerts(db, list, watch, news, packages));
      }
      after = lists.at(-1)?.id;
    }
  }

  private async raise(alerts: Alert[]): Promise<void> {
    if (alerts.length > 0) await this.jobs.publish(this.db, alertsRaised, { alerts });
  }
}
