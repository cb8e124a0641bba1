import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountThreats,
  getAccountThreats,
  type RequestOf,
  triageView,
  type WatchedThreat,
} from '#contracts';
import { Handles, oneAtATime } from '#platform';
import { CVE_ID } from '../../records/claim.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { ALL_WATCHLISTS, Watchlists } from '../watchlists/watchlists.service.js';
import { byPriority } from './threat-lists.js';
import { findTriageRecords, findWatchedThreats } from './threat-queries.js';
import { onlyInState } from './triage-filter.js';
import { watchedAdvisories } from './watched-advisories.js';

@Controller()
export class AccountThreatsController {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly watchlists: Watchlists,
  ) {}

  @Handles(getAccountThreats)
  async threats(request: RequestOf<typeof getAccountThreats>): Promise<AccountThreats> {
    const { caller, limit, among = [] } = request;
    const { newestAt, today } = await this.contexts.current(this.db);
    const isWatching = limit > 0 && (await this.watchlists.hasAny(caller.accountId));
    const watched = isWatching ? await this.watched(request, today) : [];
    const triage = await findTriageRecords(this.db, caller.accountId, [
      ...among,
      ...watched.map(({ id }) => id),
    ]);
    return { watched, triage, asOf: newestAt?.toISOString() ?? null };
  }

  private async watched(
    { caller, after, limit }: RequestOf<typeof getAccountThreats>,
    today: string,
  ): Promise<WatchedThreat[]> {
    const advised = await oneAtATime('watchlist', async () =>
      watchedAdvisories(this.db, caller, await this.watchlists.packagesOf(caller), today),
    );
    const cves = advised.map(({ id }) => id).filter((id) => CVE_ID.test(id));
    const triage = cves.length > 0 ? await findTriageRecords(this.db, caller.accountId, cves) : {};
    const isWanted = (one: WatchedThreat): boolean => {
      const record = triage[one.id];
      return (
        (!record || triageView(record).open) &&
        (!after || byPriority({ score: after[0], id: after[1] }, one) < 0)
      );
    };
    const filter = new ThreatFilter(caller);
    onlyInState(filter, 'open');
    if (cves.length > 0) filter.where(`id <> ALL(${filter.value(cves)})`);
    if (after) filter.where(`(score, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`);
    await this.watchlists.narrow(ALL_WATCHLISTS, { filter, key: 'score', limit });
    const stored = await findWatchedThreats(this.db, filter);
    return [...advised.filter(isWanted), ...stored].sort(byPriority).slice(0, limit);
  }
}
