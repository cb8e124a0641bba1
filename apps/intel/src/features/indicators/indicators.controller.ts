import { Controller } from '@nestjs/common';
import {
  expireIndicators,
  type ExpiryCounts,
  type IndicatorListReply,
  invalidField,
  listIndicators,
  lookUpIndicators,
  type LookupReply,
  type RequestOf,
} from '#contracts';
import { Handles } from '#platform';
import { IndicatorReview } from '../../store/writers/indicator-review.js';
import { assertSeesIndicators } from './indicator-filter.js';
import { IndicatorReads } from './indicator-reads.js';
import { ownerOf } from './own-filter.js';
import { valuesIn } from './text-values.js';

@Controller()
export class IndicatorsController {
  constructor(
    private readonly reads: IndicatorReads,
    private readonly review: IndicatorReview,
  ) {}

  @Handles(listIndicators)
  async list({ caller, query }: RequestOf<typeof listIndicators>): Promise<IndicatorListReply> {
    assertSeesIndicators(caller);
    const filter = await this.reads.filterFor(query, caller, { isList: true });
    return this.reads.page(filter, query, ownerOf(caller));
  }

  @Handles(lookUpIndicators)
  async lookUp({ caller, values, text }: RequestOf<typeof lookUpIndicators>): Promise<LookupReply> {
    assertSeesIndicators(caller);
    if (!values && text === undefined)
      throw invalidField('values', 'is required, unless `text` is given');
    return this.reads.lookUp([...(values ?? []), ...(await valuesIn(text ?? ''))], ownerOf(caller));
  }

  @Handles(expireIndicators)
  expire(): Promise<ExpiryCounts> {
    return this.review.expire();
  }
}
