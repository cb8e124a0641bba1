import { Controller } from '@nestjs/common';
import {
  type Caller,
  getThreat,
  liveThreats,
  notFound,
  type RequestOf,
  type ThreatListReply,
  type ThreatReply,
  type TopQuery,
  topThreats,
} from '#contracts';
import { Handles, type Serialised } from '#platform';
import { ThreatFilter } from '../../store/queries/threat-filter.js';
import { Vendors } from '../vendors/vendors.service.js';
import { ThreatDetails } from './threat-details.js';
import { BY_PRIORITY, NEWEST_FIRST, ThreatLists } from './threat-lists.js';
import { liveFilter } from './threat-queries.js';
import { onlyInState } from './triage-filter.js';

const TOP_COUNT = 20;

@Controller()
export class ThreatsController {
  constructor(
    private readonly lists: ThreatLists,
    private readonly details: ThreatDetails,
    private readonly vendors: Vendors,
  ) {}

  @Handles(topThreats)
  top({ caller, ...query }: { caller: Caller } & TopQuery): Promise<Serialised<ThreatListReply>> {
    const filter = new ThreatFilter(caller).withLevels(['CRITICAL', 'HIGH']);
    onlyInState(filter, query.triage ?? 'open');
    const page = { limit: TOP_COUNT, watchlist: query.watchlist, isFinal: true };
    return this.lists.serialised(filter, BY_PRIORITY, page);
  }

  @Handles(liveThreats)
  async live({
    caller,
    query,
  }: RequestOf<typeof liveThreats>): Promise<Serialised<ThreatListReply>> {
    const vendorKeys = query.vendor ? (await this.vendors.current()).keysOf(query.vendor) : null;
    const filter = liveFilter(caller, query, vendorKeys);
    const order = query.sort === 'priority' ? BY_PRIORITY : NEWEST_FIRST;
    return this.lists.serialised(filter, order, query);
  }

  @Handles(getThreat)
  async detail({ caller, id }: { caller: Caller; id: string }): Promise<ThreatReply> {
    const reply = await this.details.find(caller, id);
    if (!reply) throw notFound('threat');
    return reply;
  }
}
