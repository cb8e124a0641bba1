import { Body, Controller, Query } from '@nestjs/common';
import {
  type AccountCaller,
  addPrivateIndicators,
  ValuesInput,
  PrivateCountsReply,
  PrivateIndicatorsInput,
  PrivateIndicatorsQuery,
  removePrivateIndicators,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { write } from './own-indicators-access.js';
import { addedIndicators, removedIndicators } from './snapshots.js';

@Controller()
export class PrivateIndicatorsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/v1/intel/iocs/private', {
    summary: 'Add or update indicators that only your account sees',
    access: write,
    audit: audited('indicator.added', { after: addedIndicators }),
    bodyLimit: 4 * 1024 * 1024,
    refuses: ['CONFLICT'],
    reply: PrivateCountsReply,
    takesCsv: true,
  })
  add(
    @CurrentCaller() caller: AccountCaller,
    @Body() input: PrivateIndicatorsInput,
    @Query() query: PrivateIndicatorsQuery,
  ): Promise<PrivateCountsReply> {
    return this.bus.send(addPrivateIndicators, { caller, input, query });
  }

  @Route('POST /api/v1/intel/iocs/private/remove', {
    summary: 'Delete private indicators, by value',
    access: write,
    audit: audited('indicator.removed', { after: removedIndicators }),
    reply: PrivateCountsReply,
  })
  remove(
    @CurrentCaller() caller: AccountCaller,
    @Body() input: ValuesInput,
  ): Promise<PrivateCountsReply> {
    return this.bus.send(removePrivateIndicators, { caller, input });
  }
}
