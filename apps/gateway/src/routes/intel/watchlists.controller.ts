import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  changeWatchlist,
  createWatchlist,
  deleteWatchlist,
  getWatchlist,
  listWatchlists,
  WatchlistInput,
  WatchlistListReply,
  WatchlistReply,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { storedWatchlist, watchlistOf } from './snapshots.js';

const read = intelApi({ tier: 'PRO', scope: 'intel:read' });
const write = intelApi({ tier: 'PRO', scope: 'intel:write' });

@Controller()
export class WatchlistsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/watchlists', {
    summary: 'List watchlists',
    access: read,
    reply: WatchlistListReply,
  })
  list(@CurrentCaller() caller: AccountCaller): Promise<WatchlistListReply> {
    return this.bus.send(listWatchlists, { caller });
  }

  @Route('POST /api/v1/intel/watchlists', {
    summary: 'Create a watchlist of vendors, products and packages',
    access: write,
    audit: audited('watchlist.created', { after: watchlistOf }),
    status: 201,
    reply: WatchlistReply,
    refuses: ['CONFLICT'],
    takesCsv: true,
  })
  create(
    @CurrentCaller() caller: AccountCaller,
    @Body() input: WatchlistInput,
  ): Promise<WatchlistReply> {
    return this.bus.send(createWatchlist, { caller, input });
  }

  @Route('GET /api/v1/intel/watchlists/:id', {
    summary: 'One watchlist',
    access: read,
    reply: WatchlistReply,
  })
  get(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<WatchlistReply> {
    return this.bus.send(getWatchlist, { caller, id });
  }

  @Route('PATCH /api/v1/intel/watchlists/:id', {
    summary: 'Rename a watchlist, or replace its entries',
    access: write,
    audit: audited('watchlist.updated', { before: storedWatchlist, after: watchlistOf }),
    reply: WatchlistReply,
    takesCsv: true,
  })
  change(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: WatchlistInput,
  ): Promise<WatchlistReply> {
    return this.bus.send(changeWatchlist, { caller, id, input });
  }

  @Route('DELETE /api/v1/intel/watchlists/:id', {
    summary: 'Delete a watchlist',
    access: write,
    audit: audited('watchlist.deleted', { before: storedWatchlist }),
    reply: WatchlistReply,
  })
  delete(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<WatchlistReply> {
    return this.bus.send(deleteWatchlist, { caller, id });
  }
}
