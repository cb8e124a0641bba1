import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  FindingList,
  FindingsQuery,
  FindingTriageInput,
  listFindings,
  TriagedFinding,
  triageFinding,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { triageChangeOf } from '../auth/triage-owner.js';
import { findingOf, storedFinding } from './asset-snapshots.js';

@Controller()
export class TriageController {
  constructor(private readonly bus: Bus) {}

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
    audit: audited('finding.triaged', { before: storedFinding, after: findingOf }),
    refuses: ['CONFLICT'],
    reply: TriagedFinding,
  })
  async triageFinding(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') assetId: string,
    @Body() { finding_id: findingId, ...input }: FindingTriageInput,
  ): Promise<TriagedFinding> {
    const change = await triageChangeOf(this.bus, caller, input);
    return this.bus.send(triageFinding, { caller, assetId, findingId, change });
  }
}
