import type { DataSource, EntityManager } from 'typeorm';
import { type AccountCaller, ApiError } from '#contracts';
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
    createdAt: new Date(),
    ...terms,
  };
}

function emailTaken(): ApiError {
  return new ApiError('CONFLICT', 'A user with this email address already exists.');
}

export async function addUser(
  db: EntityManager,
  terms: Pick<User, 'accountId' | 'email' | 'passwordHash' | 'role'>,
): Promise<User> {
  const user: User = { ...terms, id: newId('usr'), createdAt: new Date() };
  await db.insert(User, user).catch((error: unknown) => {
    throw isUniqueViolation(error) ? emailTaken() : error;
  });
  return user;
}

/** Changes within one account take turns, so that parallel ones cannot pass a cap or a rule. */
export function changeAccount<T>(
  dataSource: DataSource,
  { accountId }: Pick<AccountCaller, 'accountId'>,
  change: (db: EntityManager, account: Account) => Promise<T>,
): Promise<T> {
  return dataSource.transaction(async (db) => {
    const lock = { mode: 'for_no_key_update' } as const;
    return change(db, await db.findOneOrFail(Account, { where: { id: accountId }, lock }));
  });
}
