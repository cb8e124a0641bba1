import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  addSupportMessage,
  getSupportThread,
  listSupportRequests,
  openSupportRequest,
  setSupportStatus,
  SupportList,
  SupportMessageInput,
  SupportQuery,
  SupportRequestInput,
  SupportStatusInput,
  SupportThread,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { requestOf, storedRequest } from './snapshots.js';

const read = intelApi({ tier: 'ENTERPRISE', scope: 'intel:read' });
const write = intelApi({ tier: 'ENTERPRISE', scope: 'intel:write' });

@Controller()
export class SupportController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/support/requests', {
    summary: "Ask the operator's analysts about a threat or an indicator",
    access: write,
    audit: audited('support_request.opened', { after: requestOf }),
    status: 201,
    reply: SupportThread,
    refuses: ['CONFLICT'],
  })
  open(
    @CurrentCaller() caller: AccountCaller,
    @Body() input: SupportRequestInput,
  ): Promise<SupportThread> {
    return this.bus.send(openSupportRequest, { caller, input });
  }

  @Route('GET /api/support/requests', {
    summary: 'Your support requests, newest first',
    access: read,
    reply: SupportList,
  })
  list(@CurrentCaller() caller: AccountCaller, @Query() query: SupportQuery): Promise<SupportList> {
    return this.bus.send(listSupportRequests, { caller, query });
  }

  @Route('GET /api/support/requests/:id', {
    summary: 'A support request with its messages',
    access: read,
    reply: SupportThread,
  })
  get(@CurrentCaller() caller: AccountCaller, @Param('id') id: string): Promise<SupportThread> {
    return this.bus.send(getSupportThread, { caller, id });
  }

  @Route('POST /api/support/requests/:id/messages', {
    summary: 'Add a message, which opens the request again',
    access: write,
    audit: audited('support_request.continued', { before: storedRequest, after: requestOf }),
    status: 201,
    reply: SupportThread,
    refuses: ['CONFLICT'],
  })
  reply(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: SupportMessageInput,
  ): Promise<SupportThread> {
    return this.bus.send(addSupportMessage, { caller, id, input });
  }

  @Route('PATCH /api/support/requests/:id', {
    summary: 'Close or reopen a support request',
    access: write,
    audit: audited('support_request.updated', { before: storedRequest, after: requestOf }),
    reply: SupportThread,
  })
  setStatus(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
    @Body() input: SupportStatusInput,
  ): Promise<SupportThread> {
    return this.bus.send(setSupportStatus, { caller, id, input });
  }
}
