import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  auditAdminAction,
  type AuditedAction,
  type AuditList,
  type AuditRequest,
  isTenant,
  listAudit,
  type Origin,
} from '#contracts';
import { Handles, newestFirst } from '#platform';
import { User } from '../store/account.entity.js';
import { AuditEntry } from '../store/audit-entry.entity.js';
import { audit, byAdmin } from '../store/audit.js';

@Controller()
export class AuditController {
  constructor(private readonly db: EntityManager) {}

  @Handles(auditAdminAction)
  async record({ address, ...what }: Origin & AuditedAction): Promise<null> {
    await audit(this.db, byAdmin({ address }), what);
    return null;
  }

  @Handles(listAudit)
  async list({ accountId, caller, query }: AuditRequest): Promise<AuditList> {
    const where = {
      ...(accountId !== null && { accountId }),
      ...(query.action && { action: query.action.toLowerCase() }),
    };
    const page = await newestFirst(this.db, AuditEntry, 'id', where, query);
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
    const users = await this.db.find(User, {
      where: { accountId },
      withDeleted: true,
    });
    const known = new Set(['admin', 'anonymous', ...users.map(({ id }) => id)]);
    return entries.map((entry) =>
      known.has(entry.actor) ? entry : { ...entry, actor: 'provider', address: null },
    );
  }
}
