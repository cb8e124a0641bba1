import { Controller } from '@nestjs/common';
import {
  type Caller,
  expireIndicators,
  type ExpiryCounts,
  type IndicatorListReply,
  type IndicatorQuery,
  listIndicators,
  lookUpIndicators,
  type LookupReply,
} from '#contracts';
import { Handles } from '#platform';
import { ownerOf } from '../own-indicators/own-filter.js';
import { assertSeesIndicators } from './indicator-filter.js';
import { IndicatorReads } from './indicator-reads.js';
import { IndicatorReview } from './review.js';

@Controller()
export class IndicatorsController {
  constructor(
    private readonly reads: IndicatorReads,
    private readonly review: IndicatorReview,
  ) {}

  @Handles(listIndicators)
  async list({
    caller,
    query,
  }: {
    caller: Caller;
    query: IndicatorQuery;
  }): Promise<IndicatorListReply> {
    assertSeesIndicators(caller);
    return this.reads.page(await this.reads.filterFor(query, caller), query, ownerOf(caller));
  }

  @Handles(lookUpIndicators)
  lookUp({ caller, values }: { caller: Caller; values: string[] }): Promise<LookupReply> {
    assertSeesIndicators(caller);
    return this.reads.lookUp(values, ownerOf(caller));
  }

  @Handles(expireIndicators)
  expire(): Promise<ExpiryCounts> {
    return this.review.expire();
  }
}
