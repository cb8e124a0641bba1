import { Controller } from '@nestjs/common';
import { EntityManager, MoreThan } from 'typeorm';
import { z } from 'zod';
import {
  type AccountCaller,
  ApiError,
  type AuditChange,
  callersChanged,
  changeTenant,
  createTenant,
  decodeCursor,
  getTenant,
  isTenant,
  listTenants,
  notFound,
  pageOf,
  type RequestOf,
  type SignedIn,
  type Tenant,
  type TenantList,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Account } from '../store/account.entity.js';
import { audit, byCaller } from '../store/audit.js';
import { newAccount } from '../store/rows.js';

const MAX_TENANTS = 1000;

type ById = { caller: AccountCaller; id: string };

@Controller()
export class TenantsController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(createTenant)
  create(request: RequestOf<typeof createTenant>): Promise<Tenant> {
    const { caller, input } = request;
    if (isTenant(caller)) throw new ApiError('FORBIDDEN', 'A tenant cannot have tenants.');
    const parentId = caller.accountId;
    return authorizedTransaction(this.db, caller, async (db) => {
      if ((await db.countBy(Account, { parentId })) >= MAX_TENANTS) {
        throw new ApiError('CONFLICT', `An account can have ${MAX_TENANTS} tenants.`);
      }
      await assertNameFree(db, parentId, input.name);
      // Its own tier is never read. The lowest is the safe one to store.
      const tenant = newAccount({ parentId, name: input.name, tier: 'FREE' });
      await db.insert(Account, tenant);
      await auditTenant(db, request, 'created', tenant);
      return tenantView(tenant);
    });
  }

  @Handles(listTenants)
  async list({ caller, query }: RequestOf<typeof listTenants>): Promise<TenantList> {
    const parentId = caller.accountId;
    const after = decodeCursor(query.cursor, z.string());
    const found = await this.db.find(Account, {
      where: { parentId, ...(after && { name: MoreThan(after) }) },
      order: { name: 'ASC' },
      take: query.limit + 1,
    });
    const page = pageOf(found, query.limit, (last) => last.name);
    return {
      tenants: page.rows.map(tenantView),
      total: await this.db.countBy(Account, { parentId }),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(getTenant)
  async get(request: ById): Promise<Tenant> {
    return tenantView(await findTenant(this.db, request));
  }

  @Handles(changeTenant)
  async change(request: RequestOf<typeof changeTenant>): Promise<Tenant> {
    const { caller, input } = request;
    const changed = await authorizedTransaction(this.db, caller, async (db) => {
      const before = await findTenant(db, request);
      const { name = before.name ?? '', suspended = before.suspended } = input;
      const after = { ...before, name, suspended };
      if (name !== before.name) {
        await assertNameFree(db, caller.accountId, name);
        await auditTenant(db, request, 'renamed', after, [
          { field: 'name', from: before.name, to: name },
        ]);
      }
      if (suspended !== before.suspended) {
        await auditTenant(db, request, suspended ? 'suspended' : 'resumed', after);
      }
      await db.update(Account, before.id, { name, suspended });
      return after;
    });
    this.bus.broadcast(callersChanged);
    return tenantView(changed);
  }
}

async function findTenant(db: EntityManager, { caller, id }: ById): Promise<Account> {
  const tenant = await db.findOneBy(Account, { id, parentId: caller.accountId });
  if (!tenant) throw notFound('tenant');
  return tenant;
}

/** People choose a tenant by its name, and must not take one for another. */
async function assertNameFree(db: EntityManager, parentId: string, name: string): Promise<void> {
  if (await db.existsBy(Account, { parentId, name })) {
    throw new ApiError('CONFLICT', 'You already have a tenant of this name.');
  }
}

function auditTenant(
  db: EntityManager,
  request: SignedIn,
  verb: string,
  { id, name }: Account,
  changes: AuditChange[] = [],
): Promise<string> {
  const summary = `The tenant "${name}" was ${verb}.`;
  return audit(db, byCaller(request), {
    action: `tenant.${verb}`,
    target: id,
    targetName: name,
    summary,
    changes,
  });
}

function tenantView({ id, name, suspended, createdAt }: Account): Tenant {
  return { id, name: name ?? '', suspended, created_at: createdAt.toISOString() };
}
