import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountThreats,
  ApiError,
  callerHasTier,
  DAY_MS,
  type Estate,
  type ExposedAccounts,
  findExposedAccounts,
  getAccountThreats,
  getEstate,
  MAX_ACTIVE_CVES,
  type RequestOf,
} from '#contracts';
import { groupBy } from '#inventory';
import { Bus, Handles, oneAtATime } from '#platform';
import { closedIn, forComponents } from '../exposure/exposure-views.js';
import { coverageOf, OpenFlaws } from '../exposure/open-flaws.js';
import { staleFeeds } from '../exposure/stale-feeds.js';
import { upgradePage } from '../exposure/upgrade-page.js';
import { staleAssets } from '../matching/match-states.js';
import { Rematcher } from '../matching/rematcher.js';
import { accountsWith, assetTotals, worstRisks, countUnscanned } from './estate-queries.js';

const FLAWS_REPORTED = 50;
const ACTIONS = 5;
const CHANGES_DAYS = 30;
const PIPELINE_MS = 30_000;

const NO_THREATS: AccountThreats = { watched: [], triage: {}, asOf: null };

@Controller()
export class EstateController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
    private readonly rematcher: Rematcher,
  ) {}

  @Handles(getEstate)
  async estate(request: RequestOf<typeof getEstate>): Promise<Estate> {
    const { caller, among, withRisks } = request;
    const { accountId } = caller;
    const threats = await this.fromIntel(request);
    const { watched, triage: stated } = threats ?? NO_THREATS;
    const triage = forComponents(stated);
    const flaws = await OpenFlaws.of(this.db, accountId, closedIn(triage));
    const mostUrgent = (await flaws.page(null, FLAWS_REPORTED)).map(({ id }) => id);
    const inAssets = new Set([
      ...mostUrgent,
      ...(await flaws.among([...among, ...watched.map(({ id }) => id)])),
    ]);
    const onlyWatched = watched.filter(({ id }) => !inAssets.has(id));
    return {
      ...(await assetTotals(this.db, accountId)),
      stillUnscanned: await countUnscanned(this.db, request.unscanned),
      risks: withRisks ? await oneAtATime('findings', () => worstRisks(this.db, accountId)) : [],
      coverage: await coverageOf(this.db, accountId),
      flaws: await flaws.totals(),
      inAssets: [...inAssets],
      watched: onlyWatched.map(({ id }) => id),
      exploitedOnWatchlists: onlyWatched.filter(({ exploited }) => exploited).length,
      closed: closedIn(stated).filter((id) => !inAssets.has(id)),
      staleFeeds: threats?.staleFeeds ?? [],
      upgrades: (await upgradePage(flaws, triage, null, ACTIONS)).rows,
      changes: await flaws.changesSince(new Date(Date.now() - CHANGES_DAYS * DAY_MS)),
      isPartial: threats === null,
    };
  }

  @Handles(findExposedAccounts)
  async exposedAccounts({ ids }: RequestOf<typeof findExposedAccounts>): Promise<ExposedAccounts> {
    const hasMore = await this.rematcher.catchUp(null, PIPELINE_MS);
    const stale = [...groupBy(await staleAssets(this.db, null), ({ accountId }) => accountId)];
    const unmatched = Object.fromEntries(
      stale.map(([id, own]) => [id, own.map(({ assetId }) => assetId)]),
    );
    return { hasMore, unmatched, inAssets: await accountsWith(this.db, ids) };
  }

  /** Null while intel does not answer, as a report is served all the same. */
  private async fromIntel({
    caller,
    among,
  }: RequestOf<typeof getEstate>): Promise<(AccountThreats & Pick<Estate, 'staleFeeds'>) | null> {
    try {
      await this.rematcher.catchUp(caller.accountId);
      const request = { caller, after: null, limit: MAX_ACTIVE_CVES, among };
      const threats = callerHasTier(caller, 'PRO')
        ? await this.bus.send(getAccountThreats, request)
        : NO_THREATS;
      return { ...threats, staleFeeds: await staleFeeds(this.bus) };
    } catch (error) {
      if (error instanceof ApiError && error.code === 'UNAVAILABLE') return null;
      throw error;
    }
  }
}
