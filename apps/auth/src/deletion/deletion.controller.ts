import { Controller } from '@nestjs/common';
import { Any, EntityManager, In } from 'typeorm';
import {
  accountDeleted,
  accountsOfDeletion,
  accountWithTenants,
  type AuditAuthor,
  callersChanged,
  deleteAccount,
  type DeletedAccount,
  deleteOwnAccount,
  invalidField,
  notFound,
  type RequestOf,
} from '#contracts';
import { Bus, Handles, Jobs, ownedTables, purgeTables } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Passwords } from '../credentials/passwords.js';
import { Account, User } from '../store/account.entity.js';
import { AuditEntry } from '../store/audit-entry.entity.js';
import { audit, byAdmin, byCaller } from '../store/audit.js';
import { teamName } from '../store/members.js';
import { changeAccount } from '../store/rows.js';
import { DELETED, LARGE_TABLES } from './auth-data.js';

/** The later passes take what a request, a job or a pipeline run under way still wrote. */
const PASSES_AFTER_SECONDS = [0, 90, 3600];

@Controller()
export class DeletionController {
  constructor(
    private readonly db: EntityManager,
    private readonly passwords: Passwords,
    private readonly jobs: Jobs,
    private readonly bus: Bus,
  ) {}

  @Handles(deleteAccount)
  async byAdmin(request: RequestOf<typeof deleteAccount>): Promise<DeletedAccount> {
    const deleted = await changeAccount(this.db, { accountId: request.id }, (db, account) =>
      this.delete(db, account, byAdmin(request), 'the admin'),
    );
    this.bus.broadcast(callersChanged);
    return deleted;
  }

  @Handles(deleteOwnAccount)
  async byOwner(request: RequestOf<typeof deleteOwnAccount>): Promise<DeletedAccount> {
    const { caller, tenantId, input } = request;
    const where = tenantId
      ? { id: tenantId, parentId: caller.accountId }
      : { id: caller.accountId };
    if (!(await this.db.existsBy(Account, where))) throw notFound('tenant');
    if (input.confirm !== where.id)
      throw invalidField('confirm', 'must be the id of what is deleted');
    const user = await this.db.findOneByOrFail(User, { id: caller.userId });
    if (user.passwordHash) {
      if (!input.password) throw invalidField('password', 'is required');
      await this.passwords.confirm(request, user, input.password, 'delete an account');
    }
    const deleted = await authorizedTransaction(this.db, caller, async (db) => {
      const account = await db.findOne(Account, { where, lock: { mode: 'for_no_key_update' } });
      if (!account) throw notFound('tenant');
      return this.delete(db, account, byCaller(request), user.email);
    });
    this.bus.broadcast(callersChanged);
    return deleted;
  }

  @Handles(accountWithTenants)
  async family({ id }: { id: string }): Promise<string[]> {
    if (!(await this.db.existsBy(Account, { id }))) throw notFound('account');
    return [id, ...(await tenantsOf(this.db, id))];
  }

  @Handles(accountsOfDeletion)
  async covered({ id }: { id: string }): Promise<string[]> {
    const { changes } = await this.db.findOneByOrFail(AuditEntry, { id, action: DELETED });
    return changes.flatMap(({ from }) => from as string[]);
  }

  /** Credentials and addresses go in this transaction, and the event takes the rest. */
  private async delete(
    db: EntityManager,
    { id, parentId }: Account,
    author: AuditAuthor,
    by: string,
  ): Promise<DeletedAccount> {
    const tenants = await tenantsOf(db, id);
    const ids = [id, ...tenants];
    const name = await teamName(db, id);
    await forgetMentions(db, ids);
    const entryId = await audit(
      db,
      { ...author, accountId: parentId ?? id },
      {
        action: DELETED,
        target: id,
        targetName: name,
        summary: `The ${parentId ? 'tenant' : 'account'} "${name}" was deleted by ${by}.`,
        changes: [{ field: 'accounts', from: ids, to: null }],
      },
    );
    const tables = await ownedTables(db, 'auth');
    await purgeTables(
      db,
      tables.filter((table) => !LARGE_TABLES.includes(table.name)),
      ids,
    );
    for (const delaySeconds of PASSES_AFTER_SECONDS) {
      await this.jobs.publish(db, accountDeleted, { id: entryId }, { delaySeconds });
    }
    return { success: true, id, tenants: tenants.length };
  }
}

async function tenantsOf(db: EntityManager, parentId: string): Promise<string[]> {
  return (await db.find(Account, { select: { id: true }, where: { parentId } })).map(
    ({ id }) => id,
  );
}

/** Entries in other logs: a parent's about its tenant, and the admin's about refused sign-ins. */
async function forgetMentions(db: EntityManager, ids: string[]): Promise<void> {
  const users = await db.find(User, { where: { accountId: In(ids) }, withDeleted: true });
  const { parentId } = await db.findOneByOrFail(Account, { id: ids[0] });
  await db.delete(AuditEntry, { accountId: '', target: Any(users.map(({ email }) => email)) });
  if (parentId) await db.delete(AuditEntry, { accountId: parentId, target: In(ids) });
}
