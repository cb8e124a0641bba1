import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  cancelEngagement,
  deleteEngagement,
  engage,
  EngageInput,
  EngagementList,
  EngagementsQuery,
  EngagementView,
  getEngagement,
  listEngagements,
  repeatEngagement,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { access } from './access.js';
import { engagementOf, startedEngagement, storedEngagement } from './snapshots.js';

@Controller()
export class EngagementsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/redteam/engage', {
    summary: 'Start an engagement against one of your assets',
    access,
    audit: audited('engagement.started', { after: startedEngagement }),
    reply: EngagementView,
    refuses: ['NOT_FOUND', 'CONFLICT'],
  })
  engage(
    @CurrentCaller() { accountId }: AccountCaller,
    @Body() input: EngageInput,
  ): Promise<EngagementView> {
    return this.bus.send(engage, { accountId, input });
  }

  @Route('GET /api/ai-security/redteam', {
    summary: 'List engagements, newest first',
    access,
    reply: EngagementList,
  })
  list(
    @CurrentCaller() { accountId }: AccountCaller,
    @Query() query: EngagementsQuery,
  ): Promise<EngagementList> {
    return this.bus.send(listEngagements, { accountId, query });
  }

  @Route('GET /api/ai-security/redteam/:id', {
    summary: "An engagement's status and progress",
    access,
    reply: EngagementView,
  })
  get(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<EngagementView> {
    return this.bus.send(getEngagement, { accountId, id });
  }

  @Route('DELETE /api/ai-security/redteam/:id', {
    summary: 'Delete an engagement, with its transcripts',
    access,
    audit: audited('engagement.deleted', { before: storedEngagement }),
    reply: EngagementView,
  })
  delete(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<EngagementView> {
    return this.bus.send(deleteEngagement, { accountId, id });
  }

  @Route('POST /api/ai-security/redteam/:id/cancel', {
    summary: 'Stop an engagement, and keep what it has found',
    access,
    audit: audited('engagement.cancelled', { before: storedEngagement, after: engagementOf }),
    reply: EngagementView,
    refuses: ['CONFLICT'],
  })
  cancel(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<EngagementView> {
    return this.bus.send(cancelEngagement, { accountId, id });
  }

  @Route('POST /api/ai-security/redteam/:id/repeat', {
    summary: 'Start an engagement with the same settings and seed',
    access,
    audit: audited('engagement.repeated', { after: engagementOf }),
    reply: EngagementView,
    refuses: ['CONFLICT'],
  })
  repeat(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') id: string,
  ): Promise<EngagementView> {
    return this.bus.send(repeatEngagement, { accountId, id });
  }
}
