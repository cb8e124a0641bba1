import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  type Caller,
  callerHasTier,
  chunksOf,
  type Component,
  notFound,
} from '#contracts';
import { mapInSlices, oneAtATime, queryRows } from '#platform';
import { StoredWatchlist, type WatchEntry } from '../../store/entities/watchlist.entity.js';
import { Vendors } from '../vendors/vendors.service.js';
import { type SearchRequest, WatchedSearch } from './watched-search.js';
import {
  type AffectedProducts,
  affectedProductsOf,
  componentOf,
  packageCves,
  WatchlistMatcher,
} from './watchlist-matcher.js';

export const ALL_WATCHLISTS = 'all';

/** Applies watchlists to threats. A threat counts if an entry has it, or may have it. */
@Injectable()
export class Watchlists {
  constructor(
    private readonly db: EntityManager,
    private readonly vendors: Vendors,
  ) {}

  /**
   * Narrows the filter to the first `limit` threats on one of its caller's watchlists, or on any.
   * With `countsAll`, it returns how many there are in all.
   */
  narrow(watchlistId: string, wanted: SearchRequest): Promise<number> {
    const { filter } = wanted;
    return oneAtATime('watchlist', async () => {
      const watch = await this.matcherFor(await this.ownEntries(filter.caller, watchlistId));
      const search = new WatchedSearch(this.db, watch, wanted);
      const ids = await search.ids();
      filter.where(`id = ANY(${filter.value(ids)})`);
      return search.found.size;
    });
  }

  /** Which of these CVEs each account watches for, by account id. */
  async hitsAmong(ids: string[]): Promise<Record<string, string[]>> {
    const reaches: (AffectedProducts & { id: string })[] = [];
    for (const some of chunksOf(ids, 50))
      reaches.push(...(await affectedProductsOf(this.db, some)));
    const hits: Record<string, string[]> = {};
    const owners = 'SELECT DISTINCT account_id AS "accountId" FROM intel.watchlists';
    for (const { accountId } of await queryRows<{ accountId: string }>(this.db, owners)) {
      const watch = await this.matcherFor((await this.listsOf({ accountId })).flat());
      const inPackages = await packageCves(this.db, watch.packages);
      const found = await mapInSlices(reaches, (one) =>
        inPackages.has(one.id) || watch.includes(one) ? one.id : [],
      );
      hits[accountId] = found.flat();
    }
    return hits;
  }

  async packagesOf(caller: Caller): Promise<Component[]> {
    const entries = await this.ownEntries(caller, ALL_WATCHLISTS);
    return entries.filter((entry) => entry.package).map(componentOf);
  }

  hasAny(accountId: string): Promise<boolean> {
    return this.db.existsBy(StoredWatchlist, { accountId });
  }

  async matcherFor(entries: WatchEntry[]): Promise<WatchlistMatcher> {
    return WatchlistMatcher.of(entries, await this.vendors.current());
  }

  private async ownEntries(caller: Caller, id: string): Promise<WatchEntry[]> {
    if (!callerHasTier(caller, 'PRO'))
      throw new ApiError('TIER_REQUIRED', 'Watchlists need the PRO tier.');
    if (caller.kind !== 'account') throw notFound('watchlist');
    const lists = await this.listsOf({
      accountId: caller.accountId,
      ...(id !== ALL_WATCHLISTS && { id }),
    });
    if (lists.length === 0) throw notFound('watchlist');
    return lists.flat();
  }

  /** One query for each, as a full one is up to a megabyte. */
  private async listsOf(where: { accountId: string; id?: string }): Promise<WatchEntry[][]> {
    const lists: WatchEntry[][] = [];
    for (const { id } of await this.db.find(StoredWatchlist, { where, select: { id: true } })) {
      lists.push((await this.db.findOneBy(StoredWatchlist, { id }))?.entries ?? []);
    }
    return lists;
  }
}
