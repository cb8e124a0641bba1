import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  clearThreatTriage,
  ClearTriageQuery,
  listTriagedThreats,
  ThreatListReply,
  ThreatTriageReply,
  TriagedThreatsQuery,
  TriageInput,
  triageThreat,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { triageChangeOf } from '../auth/triage-owner.js';
import { storedTriage, triageOf } from './snapshots.js';

const writeIntel = intelApi({ tier: 'PRO', scope: 'intel:write' });

@Controller()
export class TriageController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/triage', {
    summary: 'The threats that you have triaged, the most urgent first',
    access: intelApi({ tier: 'PRO', scope: 'intel:read' }),
    reply: ThreatListReply,
  })
  threats(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: TriagedThreatsQuery,
  ): Promise<ThreatListReply> {
    return this.bus.send(listTriagedThreats, { caller, query });
  }

  @Route('PATCH /api/v1/intel/threats/:id/triage', {
    summary:
      "Set a threat's status, owner, note or dates. A closed one leaves your lists and grade",
    access: writeIntel,
    audit: audited('threat.triaged', { before: storedTriage, after: triageOf }),
    refuses: ['CONFLICT'],
    reply: ThreatTriageReply,
  })
  async triageThreat(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: TriageInput,
  ): Promise<ThreatTriageReply> {
    return this.bus.send(triageThreat, {
      caller,
      id,
      change: await triageChangeOf(this.bus, caller, input),
    });
  }

  @Route('DELETE /api/v1/intel/threats/:id/triage', {
    summary: 'Forget the triage of a threat',
    access: writeIntel,
    audit: audited('threat.reopened', { before: storedTriage, after: triageOf }),
    refuses: ['CONFLICT'],
    reply: ThreatTriageReply,
  })
  clear(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Query() query: ClearTriageQuery,
  ): Promise<ThreatTriageReply> {
    return this.bus.send(clearThreatTriage, { caller, id, query });
  }
}
