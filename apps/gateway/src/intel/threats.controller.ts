import { Controller, Header, Param, Query } from '@nestjs/common';
import {
  type Caller,
  getThreat,
  LiveQuery,
  liveThreats,
  searchIntel,
  SearchQuery,
  SearchReply,
  ThreatListReply,
  ThreatReply,
  TopQuery,
  topThreats,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../access/access.js';
import { CurrentCaller } from '../http/request.js';
import { Route } from '../http/route.js';
import { TopThreatsCache } from './top-threats-cache.js';

const access = intelApi({ scope: 'intel:read', also: ['admin'] });

@Controller()
export class ThreatsController {
  constructor(
    private readonly bus: Bus,
    private readonly cache: TopThreatsCache,
  ) {}

  @Route('GET /api/v1/intel/top-threats', {
    summary: 'The 20 most urgent CRITICAL and HIGH threats',
    access,
    reply: ThreatListReply,
    branded: true,
  })
  @Header('content-type', 'application/json; charset=utf-8')
  top(
    @CurrentCaller() caller: Caller,
    @Query() { watchlist, triage }: TopQuery,
  ): Promise<Buffer | ThreatListReply> {
    return watchlist || triage
      ? this.bus.send(topThreats, { caller, watchlist, triage })
      : this.cache.replyFor(caller);
  }

  @Route('GET /api/v1/intel/live', {
    summary: 'Threats, newest first',
    access,
    reply: ThreatListReply,
    branded: true,
  })
  live(@CurrentCaller() caller: Caller, @Query() query: LiveQuery): Promise<ThreatListReply> {
    return this.bus.send(liveThreats, { caller, query });
  }

  @Route('GET /api/v1/intel/search', {
    summary: 'Search, with the most urgent matches first',
    access,
    reply: SearchReply,
    branded: true,
  })
  search(@CurrentCaller() caller: Caller, @Query() query: SearchQuery): Promise<SearchReply> {
    return this.bus.send(searchIntel, { caller, query });
  }

  @Route('GET /api/v1/intel/threats/:id', {
    summary: 'All that is known of one CVE',
    access,
    reply: ThreatReply,
    branded: true,
  })
  detail(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<ThreatReply> {
    return this.bus.send(getThreat, { caller, id });
  }
}
