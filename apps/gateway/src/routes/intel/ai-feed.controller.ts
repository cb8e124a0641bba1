import { Controller, Query } from '@nestjs/common';
import { AiFeed, AiFeedQuery, aiThreatFeed, type Caller } from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class AiFeedController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/ai-security/threat-feed', {
    summary: 'Threats to AI systems, newest first',
    access: aiApi({ scope: 'intel:read', also: ['anonymous', 'admin'] }),
    reply: AiFeed,
    branded: true,
  })
  list(@CurrentCaller() caller: Caller, @Query() query: AiFeedQuery): Promise<AiFeed> {
    return this.bus.send(aiThreatFeed, { caller, query });
  }
}
