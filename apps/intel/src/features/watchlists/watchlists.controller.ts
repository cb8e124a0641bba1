import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  changeWatchlist,
  createWatchlist,
  deleteWatchlist,
  getWatchlist,
  invalidField,
  listWatchlists,
  notFound,
  type RequestOf,
  type Watchlist,
  type WatchlistListReply,
  type WatchlistReply,
} from '#contracts';
import { Handles, lockedTransaction, newId, oneAtATime } from '#platform';
import { StoredWatchlist, type WatchEntry } from '../../store/entities/watchlist.entity.js';
import { Vendors } from '../vendors/vendors.service.js';
import { entriesOf } from './entries.js';
import { suggestionsFor, unmatchedIn } from './unmatched.js';
import { WatchlistMatcher } from './watchlist-matcher.js';

const MAX_WATCHLISTS = 20;

interface Owned {
  caller: AccountCaller;
  id: string;
}

@Controller()
export class WatchlistsController {
  constructor(
    private readonly db: EntityManager,
    private readonly vendors: Vendors,
  ) {}

  @Handles(listWatchlists)
  async list({ caller: { accountId } }: { caller: AccountCaller }): Promise<WatchlistListReply> {
    const lists = await this.db.find(StoredWatchlist, {
      where: { accountId },
      order: { createdAt: 'ASC' },
    });
    const items = lists.map(watchlistView);
    const times = items.map(({ updated_at }) => updated_at).sort();
    return { data: { items, next_cursor: null }, as_of: times.at(-1) ?? null };
  }

  @Handles(getWatchlist)
  async get(request: Owned): Promise<WatchlistReply> {
    return this.reply(await this.own(request));
  }

  @Handles(createWatchlist)
  async create({
    caller: { accountId },
    input,
  }: RequestOf<typeof createWatchlist>): Promise<WatchlistReply> {
    const { entries, unusedColumns } = entriesOf(input);
    if (!entries) throw invalidField('entries', 'is required, unless `csv` is given');
    const now = new Date();
    const list = {
      id: newId('wl'),
      accountId,
      name: input.name ?? 'Watchlist',
      entries,
      createdAt: now,
      updatedAt: now,
    };
    await lockedTransaction(this.db, `watchlists ${accountId}`, async (db) => {
      if ((await db.countBy(StoredWatchlist, { accountId })) >= MAX_WATCHLISTS) {
        throw new ApiError('CONFLICT', `An account can have ${MAX_WATCHLISTS} watchlists.`);
      }
      await db.insert(StoredWatchlist, list);
    });
    return this.reply(list, unusedColumns);
  }

  @Handles(changeWatchlist)
  async change(request: RequestOf<typeof changeWatchlist>): Promise<WatchlistReply> {
    const { id } = await this.own(request);
    const { entries, unusedColumns } = entriesOf(request.input);
    const changes = { name: request.input.name, entries, updatedAt: new Date() };
    await this.db.update(StoredWatchlist, { id }, changes);
    return this.reply(await this.own(request), unusedColumns);
  }

  @Handles(deleteWatchlist)
  async delete(request: Owned): Promise<WatchlistReply> {
    const list = await this.own(request);
    await this.db.delete(StoredWatchlist, { id: list.id });
    return this.reply(list);
  }

  private async own({ caller: { accountId }, id }: Owned): Promise<StoredWatchlist> {
    const list = await this.db.findOneBy(StoredWatchlist, { id, accountId });
    if (!list) throw notFound('watchlist');
    return list;
  }

  private async reply(
    list: StoredWatchlist,
    unusedColumns: string[] = [],
  ): Promise<WatchlistReply> {
    const checks = await oneAtATime('watchlist names', () => this.checkNames(list.entries));
    const data = { ...watchlistView(list), ...checks, unused_columns: unusedColumns };
    return { data, as_of: data.updated_at };
  }

  private async checkNames(
    entries: WatchEntry[],
  ): Promise<Pick<WatchlistReply['data'], 'unmatched' | 'suggestions'>> {
    const [db, vendors] = [this.db, await this.vendors.current()];
    const watch = await WatchlistMatcher.of(entries, vendors);
    const unmatched = await unmatchedIn(db, entries, watch);
    const indexed = unmatched.map((at): [number, WatchEntry] => [at, entries[at] as WatchEntry]);
    return { unmatched, suggestions: await suggestionsFor(db, indexed, watch, vendors) };
  }
}

function watchlistView({ id, name, entries, createdAt, updatedAt }: StoredWatchlist): Watchlist {
  return {
    id,
    name,
    entries,
    created_at: createdAt.toISOString(),
    updated_at: updatedAt.toISOString(),
  };
}
