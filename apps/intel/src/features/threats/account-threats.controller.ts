import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type AccountThreats, getAccountThreats, type RequestOf } from '#contracts';
import { Handles } from '#platform';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { ScoringContexts } from '../../store/scoring/scoring-context.js';
import { ALL_WATCHLISTS, Watchlists } from '../watchlists/watchlists.service.js';
import { findTriageRecords, findWatchedThreats } from './threat-queries.js';
import { onlyInState } from './triage-filter.js';

@Controller()
export class AccountThreatsController {
  constructor(
    private readonly db: EntityManager,
    private readonly contexts: ScoringContexts,
    private readonly watchlists: Watchlists,
  ) {}

  @Handles(getAccountThreats)
  async threats(request: RequestOf<typeof getAccountThreats>): Promise<AccountThreats> {
    const { caller, after, limit, among = [] } = request;
    let watched: AccountThreats['watched'] = [];
    if (limit > 0 && (await this.watchlists.hasAny(caller.accountId))) {
      const filter = new ThreatFilter(caller);
      onlyInState(filter, 'open');
      if (after)
        filter.where(`(score, id) < (${filter.value(after[0])}, ${filter.value(after[1])})`);
      await this.watchlists.narrow(ALL_WATCHLISTS, { filter, key: 'score', limit });
      watched = await findWatchedThreats(this.db, filter);
    }
    const triage = await findTriageRecords(this.db, caller.accountId, [
      ...among,
      ...watched.map(({ id }) => id),
    ]);
    const { newestAt } = await this.contexts.current(this.db);
    return { watched, triage, asOf: newestAt?.toISOString() ?? null };
  }
}
