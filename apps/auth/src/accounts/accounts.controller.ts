import { Controller } from '@nestjs/common';
import { EntityManager, In } from 'typeorm';
import { z } from 'zod';
import {
  type AccountEntitlement,
  type AccountList,
  type AccountsQuery,
  type AccountView,
  callersChanged,
  createAccount,
  decodeCursor,
  describeAccounts,
  getAccount,
  invalidField,
  type Limits,
  type LimitsInput,
  listAccounts,
  notFound,
  pageOf,
  type RequestOf,
  updateAccount,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { hashPassword } from '../credentials/password-hash.js';
import { Account } from '../store/account.entity.js';
import { audit, byAdmin } from '../store/audit.js';
import { entitlementOf, withPayers } from '../store/effective-plan.js';
import { accountsAfter } from '../store/rows.js';
import { Accounts } from './accounts.js';

const Position = z.tuple([z.iso.datetime(), z.string()]);

/** The operator's view of accounts. */
@Controller()
export class AccountsController {
  constructor(
    private readonly db: EntityManager,
    private readonly accounts: Accounts,
    private readonly bus: Bus,
  ) {}

  @Handles(createAccount)
  async create(request: RequestOf<typeof createAccount>): Promise<AccountView> {
    const { email, password, tier } = request.input;
    const passwordHash = await hashPassword(password);
    return this.db.transaction(async (db) => {
      const { account } = await this.accounts.create(db, { email, passwordHash, tier });
      await audit(db, byAdmin(request, account.id), {
        action: 'account.created',
        target: account.id,
        summary: `The admin created ${tier === 'ENTERPRISE' ? 'an' : 'a'} ${tier} account for ${email}.`,
      });
      return this.accounts.viewOf(db, account);
    });
  }

  @Handles(getAccount)
  async get({ id }: { id: string }): Promise<AccountView> {
    return this.accounts.viewOf(this.db, await findAccount(this.db, id));
  }

  @Handles(describeAccounts)
  async describe({ ids }: { ids: string[] }): Promise<Record<string, AccountEntitlement>> {
    const pairs = await withPayers(this.db, await this.db.findBy(Account, { id: In(ids) }));
    return Object.fromEntries(pairs.map((pair) => [pair.account.id, entitlementOf(pair)]));
  }

  @Handles(listAccounts)
  async list({ limit, cursor, email }: AccountsQuery): Promise<AccountList> {
    const found = await accountsAfter(this.db, decodeCursor(cursor, Position), email, limit + 1);
    const page = pageOf(found, limit, (last) => [last.createdAt, last.id]);
    return {
      accounts: await this.accounts.viewsOf(this.db, page.rows),
      next_cursor: page.nextCursor,
    };
  }

  @Handles(updateAccount)
  async update(request: RequestOf<typeof updateAccount>): Promise<AccountView> {
    const { id, input } = request;
    const view = await this.db.transaction(async (db) => {
      const before = await findAccount(db, id, { lock: { mode: 'for_no_key_update' } });
      if (before.parentId && (input.tier || input.limits)) {
        throw invalidField(input.tier ? 'tier' : 'limits', "of a tenant follows its parent's");
      }
      const changes = {
        tier: input.tier ?? before.tier,
        disabled: input.disabled ?? before.disabled,
        limits: changedLimits(before.limits, input.limits),
      };
      await db.update(Account, id, changes);
      const after = { ...before, ...changes };
      for (const summary of this.describeChanges(before, after)) {
        await audit(db, byAdmin(request, id), { action: 'account.updated', target: id, summary });
      }
      return this.accounts.viewOf(db, after);
    });
    this.bus.broadcast(callersChanged);
    return view;
  }

  private describeChanges(before: Account, after: Account): string[] {
    const old: Record<string, unknown> = { tier: before.tier, ...before.limits };
    const now: Record<string, unknown> = { tier: after.tier, ...after.limits };
    const show = (value: unknown): string => (value as string | undefined) ?? "the tier's own";
    const lines = Object.keys({ ...old, ...now })
      .filter((name) => old[name] !== now[name])
      .map((name) => `The admin changed ${name} from ${show(old[name])} to ${show(now[name])}.`);
    if (before.disabled !== after.disabled) {
      lines.push(`The admin ${after.disabled ? 'disabled' : 'enabled'} the account.`);
    }
    return lines;
  }
}

async function findAccount(
  db: EntityManager,
  id: string,
  options: { lock?: { mode: 'for_no_key_update' } } = {},
): Promise<Account> {
  const account = await db.findOne(Account, { where: { id }, ...options });
  if (!account) throw notFound('account');
  return account;
}

function changedLimits(own: Partial<Limits>, changes?: LimitsInput | null): Partial<Limits> {
  if (changes === null) return {};
  const merged = Object.entries({ ...own, ...changes });
  return Object.fromEntries(merged.filter(([, value]) => value !== null));
}
