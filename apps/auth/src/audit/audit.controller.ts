import { Controller } from '@nestjs/common';
import { DataSource, LessThan } from 'typeorm';
import {
  type AuditList,
  type AuditRequest,
  isTenant,
  listAudit,
  pageOf,
  positionIn,
} from '#contracts';
import { Handles } from '#platform';
import { User } from '../accounts/account.entity.js';
import { AuditEntry } from './audit-entry.entity.js';

@Controller()
export class AuditController {
  constructor(private readonly dataSource: DataSource) {}

  @Handles(listAudit)
  async list({ accountId, caller, query }: AuditRequest): Promise<AuditList> {
    const before = positionIn(query.cursor);
    const found = await this.dataSource.manager.find(AuditEntry, {
      where: {
        ...(accountId !== null && { accountId }),
        ...(query.action && { action: query.action.toLowerCase() }),
        ...(before && { id: LessThan(before) }),
      },
      order: { id: 'DESC' },
      take: query.limit + 1,
    });
    const page = pageOf(found, query.limit, (last) => last.id);
    const isTenantsOwn = caller && isTenant(caller) && !caller.viaParent;
    const rows = isTenantsOwn ? await this.withoutParent(page.rows, caller.accountId) : page.rows;
    return {
      entries: rows.map(({ at, accountId, requestId, ...entry }) => ({
        ...entry,
        at: at.toISOString(),
        account_id: accountId,
        request_id: requestId,
      })),
      next_cursor: page.nextCursor,
    };
  }

  /** A tenant learns what its parent did in it, but not who did it or from where. */
  private async withoutParent(entries: AuditEntry[], accountId: string): Promise<AuditEntry[]> {
    const users = await this.dataSource.manager.find(User, {
      where: { accountId },
      withDeleted: true,
    });
    const known = new Set(['admin', 'anonymous', ...users.map(({ id }) => id)]);
    return entries.map((entry) =>
      known.has(entry.actor) ? entry : { ...entry, actor: 'provider', address: null },
    );
  }
}
