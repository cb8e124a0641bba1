import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  clearThreatTriage,
  findColleague,
  FindingList,
  FindingsQuery,
  FindingTriageInput,
  invalidField,
  listFindings,
  listTriagedThreats,
  ThreatListReply,
  ThreatTriageReply,
  type TriageChange,
  TriagedFinding,
  TriagedThreatsQuery,
  triageFinding,
  TriageInput,
  triageThreat,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi, intelApi } from '../access/access.js';
import { CurrentCaller } from '../http/request.js';
import { Route } from '../http/route.js';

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
    reply: ThreatTriageReply,
  })
  async triageThreat(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: TriageInput,
  ): Promise<ThreatTriageReply> {
    return this.bus.send(triageThreat, { caller, id, change: await this.withOwner(caller, input) });
  }

  @Route('DELETE /api/v1/intel/threats/:id/triage', {
    summary: 'Forget the triage of a threat',
    access: writeIntel,
    reply: ThreatTriageReply,
  })
  clear(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
  ): Promise<ThreatTriageReply> {
    return this.bus.send(clearThreatTriage, { caller, id });
  }

  @Route('GET /api/ai-security/findings', {
    summary: "The findings of all assets' last scans with their triage, the most urgent first",
    access: aiApi({ tier: 'PRO', scope: 'posture:read' }),
    reply: FindingList,
  })
  findings(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: FindingsQuery,
  ): Promise<FindingList> {
    return this.bus.send(listFindings, { caller, query });
  }

  @Route('PATCH /api/ai-security/assets/:id/triage', {
    summary: "Set a finding's status, owner, note or dates. A closed one leaves the asset's score",
    access: aiApi({ tier: 'PRO', scope: 'posture:write' }),
    reply: TriagedFinding,
  })
  async triageFinding(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') assetId: string,
    @Body() { finding_id: findingId, ...input }: FindingTriageInput,
  ): Promise<TriagedFinding> {
    const change = await this.withOwner(caller, input);
    return this.bus.send(triageFinding, { caller, assetId, findingId, change });
  }

  private async withOwner(caller: AccountCaller, input: TriageInput): Promise<TriageChange> {
    const { owner, ...rest } = input;
    if (typeof owner !== 'string') return { ...rest, owner };
    const who = owner.toLowerCase() === 'me' ? caller.userId : owner;
    const member = await this.bus.send(findColleague, { caller, who });
    if (!member) throw invalidField('owner', 'must be the id or email address of a member');
    return { ...rest, owner: { id: member.id, email: member.email } };
  }
}
