import type { Readable } from 'node:stream';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  AdminAuditQuery,
  AuditExportQuery,
  AuditList,
  AuditQuery,
  listAudit,
} from '#contracts';
import { Bus } from '#platform';
import { admin, sessionOf } from '../../access/access.js';
import { readLog } from '../../audit/read-log.js';
import { asDownload, streamOf } from '../../http/download.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const access = sessionOf({ owners: true, keyScope: 'audit:read' });
const TYPES = { ndjson: 'application/x-ndjson', csv: 'text/csv; charset=utf-8' };

@Controller()
export class AuditController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/account/audit', {
    summary: "Your account's audit log, newest first",
    access,
    reply: AuditList,
  })
  own(@CurrentCaller() caller: AccountCaller, @Query() query: AuditQuery): Promise<AuditList> {
    return this.bus.send(listAudit, { accountId: caller.accountId, caller, query });
  }

  @Route('GET /api/account/audit/export', {
    summary: "All matching entries of your account's audit log, oldest first",
    access,
    produces: Object.values(TYPES),
  })
  async export(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: AuditExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const stream = await streamOf(
      readLog(this.bus, { accountId: caller.accountId, caller, query }, query.format),
    );
    asDownload(reply, `audit.${query.format}`, TYPES[query.format]);
    return stream;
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
