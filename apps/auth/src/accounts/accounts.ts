import { Injectable } from '@nestjs/common';
import { type EntityManager, In } from 'typeorm';
import type { AccountView, Limits, Tier } from '#contracts';
import { Settings } from '#platform';
import { Account, User } from '../store/account.entity.js';
import { withPayers } from '../store/effective-plan.js';
import { addUser, emailTaken, newAccount } from '../store/rows.js';

export interface NewAccount {
  email: string;
  passwordHash: string;
  tier: Tier;
  name?: string;
}

@Injectable()
export class Accounts {
  constructor(private readonly settings: Settings) {}

  /** Creates an account with its owner, in the caller's transaction. */
  async create(
    db: EntityManager,
    { email, passwordHash, tier, name }: NewAccount,
  ): Promise<{ account: Account; owner: User }> {
    // Only an invitation or the provider gives an address a second user.
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`address ${email}`]);
    if (await db.existsBy(User, { email })) throw emailTaken();
    const account = newAccount({ tier, name: name ?? null });
    await db.insert(Account, account);
    const owner = await addUser(db, { accountId: account.id, email, passwordHash, role: 'owner' });
    return { account, owner };
  }

  limitsOf({ tier, limits }: Pick<Account, 'tier' | 'limits'>): Limits {
    return { ...this.settings.plans[tier], ...limits };
  }

  async viewsOf(db: EntityManager, accounts: Account[]): Promise<AccountView[]> {
    const users = await db.find(User, {
      where: { accountId: In(accounts.map(({ id }) => id)) },
      order: { createdAt: 'ASC' },
    });
    return (await withPayers(db, accounts)).map(({ account, payer }) => ({
      id: account.id,
      parent_id: account.parentId,
      name: account.name,
      tier: payer.tier,
      limits: this.limitsOf(payer),
      disabled: account.disabled,
      sso_groups: account.ssoGroups,
      created_at: account.createdAt.toISOString(),
      users: users
        .filter((user) => user.accountId === account.id)
        .map(({ id, email, role }) => ({ id, email, role })),
    }));
  }

  async viewOf(db: EntityManager, account: Account): Promise<AccountView> {
    const [view] = await this.viewsOf(db, [account]);
    return view as AccountView;
  }
}
