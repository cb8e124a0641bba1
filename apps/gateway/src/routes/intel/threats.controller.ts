import { Controller, Param, Query } from '@nestjs/common';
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
import { intelApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { AsJson, Route } from '../../http/route.js';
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
  @AsJson()
  top(@CurrentCaller() caller: Caller, @Query() { watchlist, triage }: TopQuery): Promise<Buffer> {
    return watchlist || triage
      ? this.bus.relay(topThreats, { caller, watchlist, triage })
      : this.cache.replyFor(caller);
  }

  @Route('GET /api/v1/intel/live', {
    summary: 'Threats, newest first',
    access,
    reply: ThreatListReply,
    branded: true,
  })
  @AsJson()
  live(@CurrentCaller() caller: Caller, @Query() query: LiveQuery): Promise<Buffer> {
    return this.bus.relay(liveThreats, { caller, query });
  }

  @Route('GET /api/v1/intel/search', {
    summary: 'Search, with the most urgent matches first',
    access,
    reply: SearchReply,
    branded: true,
  })
  @AsJson()
  search(@CurrentCaller() caller: Caller, @Query() query: SearchQuery): Promise<Buffer> {
    return this.bus.relay(searchIntel, { caller, query });
  }

  @Route('GET /api/v1/intel/threats/:id', {
    summary: 'All that is known of one CVE',
    access,
    reply: ThreatReply,
    branded: true,
  })
  @AsJson()
  detail(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Buffer> {
    return this.bus.relay(getThreat, { caller, id });
  }
}
