import type { EntityManager } from 'typeorm';
import { type AccountCaller, ApiError, NEW_ACCOUNT_POLICY, notFound } from '#contracts';
import { isUniqueViolation, newId } from '#platform';
import { Account, User } from './account.entity.js';

export function newAccount(terms: Pick<Account, 'tier'> & Partial<Account>): Account {
  return {
    id: newId('acc'),
    parentId: null,
    name: null,
    limits: {},
    disabled: false,
    suspended: false,
    branding: null,
    policy: NEW_ACCOUNT_POLICY,
    ssoGroups: [],
    createdAt: new Date(),
    ...terms,
  };
}

export function emailTaken(): ApiError {
  return new ApiError('CONFLICT', 'A user with this email address already exists.');
}

export async function addUser(
  db: EntityManager,
  terms: Pick<User, 'accountId' | 'email' | 'passwordHash' | 'role'> & Partial<User>,
): Promise<User> {
  const user: User = {
    id: newId('usr'),
    createdAt: new Date(),
    ssoIssuer: null,
    ssoSubject: null,
    keysUntil: null,
    bypassSsoUntil: null,
    hasTotp: false,
    ...terms,
  };
  await db.insert(User, user).catch((error: unknown) => {
    throw isUniqueViolation(error) ? emailTaken() : error;
  });
  return user;
}

/** Locks the account's row, so that parallel changes cannot together break a limit or a rule. */
export function changeAccount<T>(
  manager: EntityManager,
  { accountId }: Pick<AccountCaller, 'accountId'>,
  change: (db: EntityManager, account: Account) => Promise<T>,
): Promise<T> {
  return manager.transaction(async (db) => {
    const lock = { mode: 'for_no_key_update' } as const;
    const account = await db.findOne(Account, { where: { id: accountId }, lock });
    if (!account) throw notFound('account');
    return change(db, account);
  });
}

/** Oldest first. With `email`, only the accounts that have such a member. */
export function accountsAfter(
  db: EntityManager,
  after: [time: string, id: string] | null | undefined,
  email: string | undefined,
  limit: number,
): Promise<Account[]> {
  const query = db
    .createQueryBuilder(Account, 'account')
    .orderBy({ 'account.created_at': 'ASC', 'account.id': 'ASC' })
    .limit(limit);
  const [time, id] = after ?? [];
  if (id) query.where('(account.created_at, account.id) > (:time, :id)', { time, id });
  if (email) {
    const isMember = 'member.account_id = account.id AND member.email = :email';
    query.innerJoin(User, 'member', isMember, { email: email.toLowerCase() });
  }
  return query.getMany();
}
