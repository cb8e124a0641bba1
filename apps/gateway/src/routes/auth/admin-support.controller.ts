import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  addSupportMessage,
  getSupportThread,
  listSupportRequests,
  setSupportStatus,
  SupportList,
  SupportMessageInput,
  SupportQuery,
  SupportStatusInput,
  SupportThread,
} from '#contracts';
import { Bus } from '#platform';
import { admin } from '../../access/access.js';
import { audited } from '../../audit/declaration.js';
import { Route } from '../../http/route.js';
import { requestOf, storedRequest } from './snapshots.js';

const caller = { kind: 'admin' } as const;

@Controller()
export class AdminSupportController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/admin/support/requests', {
    summary: "All accounts' support requests, newest first",
    access: admin,
    reply: SupportList,
  })
  list(@Query() query: SupportQuery): Promise<SupportList> {
    return this.bus.send(listSupportRequests, { caller, query });
  }

  @Route('GET /api/admin/support/requests/:id', {
    summary: "Any account's support request with its messages",
    access: admin,
    reply: SupportThread,
  })
  get(@Param('id') id: string): Promise<SupportThread> {
    return this.bus.send(getSupportThread, { caller, id });
  }

  @Route('POST /api/admin/support/requests/:id/messages', {
    summary: 'Answer a support request',
    access: admin,
    audit: audited('support_request.answered', { before: storedRequest, after: requestOf }),
    status: 201,
    reply: SupportThread,
    refuses: ['CONFLICT'],
  })
  answer(@Param('id') id: string, @Body() input: SupportMessageInput): Promise<SupportThread> {
    return this.bus.send(addSupportMessage, { caller, id, input });
  }

  @Route('PATCH /api/admin/support/requests/:id', {
    summary: "Close or reopen any account's support request",
    access: admin,
    audit: audited('support_request.updated', { before: storedRequest, after: requestOf }),
    reply: SupportThread,
  })
  setStatus(@Param('id') id: string, @Body() input: SupportStatusInput): Promise<SupportThread> {
    return this.bus.send(setSupportStatus, { caller, id, input });
  }
}
