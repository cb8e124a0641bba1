import { Controller } from '@nestjs/common';
import { EntityManager, In } from 'typeorm';
import { z } from 'zod';
import {
  type AccountEntitlement,
  type AccountList,
  type AccountsQuery,
  type AccountView,
  type AuditChange,
  callersChanged,
  changesBetween,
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
import { Passwords } from '../credentials/passwords.js';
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
    private readonly passwords: Passwords,
    private readonly bus: Bus,
  ) {}

  @Handles(createAccount)
  async create(request: RequestOf<typeof createAccount>): Promise<AccountView> {
    const { email, password, tier, name } = request.input;
    const passwordHash = await this.passwords.hashNew(email, password);
    return this.db.transaction(async (db) => {
      const { account } = await this.accounts.create(db, { email, passwordHash, tier, name });
      await audit(db, byAdmin(request, account.id), {
        action: 'account.created',
        target: account.id,
        targetName: name ?? email,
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
        ssoGroups: input.sso_groups ?? before.ssoGroups,
      };
      await db.update(Account, id, changes);
      const after = { ...before, ...changes };
      for (const change of changesBetween(auditedFields(before), auditedFields(after))) {
        await audit(db, byAdmin(request, id), {
          action: 'account.updated',
          target: id,
          targetName: before.name,
          summary: sentenceOf(change),
          changes: [change],
        });
      }
      return this.accounts.viewOf(db, after);
    });
    this.bus.broadcast(callersChanged);
    return view;
  }
}

function auditedFields({ tier, limits, disabled, ssoGroups }: Account): object {
  return {
    tier,
    ...limits,
    disabled,
    sso_groups: ssoGroups.map(({ group, role }) => `${group}: ${role}`),
  };
}

function sentenceOf({ field, from, to }: AuditChange): string {
  if (field === 'disabled') return `The admin ${to ? 'disabled' : 'enabled'} the account.`;
  if (field === 'sso_groups') return "The admin changed which of the provider's groups sign in.";
  const show = (value: unknown): string => (value as string | null) ?? "the tier's own";
  return `The admin changed ${field} from ${show(from)} to ${show(to)}.`;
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
