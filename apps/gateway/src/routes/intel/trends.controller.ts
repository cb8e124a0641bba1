import { Controller, Query } from '@nestjs/common';
import { type Caller, threatTrends, TrendQuery, TrendReply } from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class TrendsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/trends', {
    summary: 'CVEs published and added to KEV, by week or month',
    access: intelApi({ scope: 'intel:read', also: ['admin'] }),
    reply: TrendReply,
  })
  trends(@CurrentCaller() caller: Caller, @Query() query: TrendQuery): Promise<TrendReply> {
    return this.bus.send(threatTrends, { caller, query });
  }
}
