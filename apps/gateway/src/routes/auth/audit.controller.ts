import { Controller, Query } from '@nestjs/common';
import { type AccountCaller, AdminAuditQuery, AuditList, AuditQuery, listAudit } from '#contracts';
import { Bus } from '#platform';
import { admin, sessionOf } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class AuditController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/account/audit', {
    summary: "Your account's audit log, newest first",
    access: sessionOf({ owners: true }),
    reply: AuditList,
  })
  own(@CurrentCaller() caller: AccountCaller, @Query() query: AuditQuery): Promise<AuditList> {
    return this.bus.send(listAudit, { accountId: caller.accountId, caller, query });
  }

  @Route('GET /api/admin/audit', {
    summary: 'The audit log of all accounts, newest first',
    access: admin,
    reply: AuditList,
  })
  all(@Query() query: AdminAuditQuery): Promise<AuditList> {
    return this.bus.send(listAudit, { accountId: query.account_id ?? null, query });
  }
}
