import { type EntityManager, In } from 'typeorm';
import type { AccountCaller, Maker, Member } from '#contracts';
import { User } from './account.entity.js';

/** The accounts whose members the caller may see. A tenant cannot see its parent's. */
export function accountsKnownTo({ accountId, payerId, viaParent }: AccountCaller): string[] {
  return viaParent ? [accountId, payerId] : [accountId];
}

/** `who` is an id or an email address. */
export function findColleagueOf(
  db: EntityManager,
  caller: AccountCaller,
  who: string,
): Promise<User | null> {
  const named = who.includes('@') ? { email: who.toLowerCase() } : { id: who };
  return db.findOneBy(User, { ...named, accountId: In(accountsKnownTo(caller)) });
}

/** Removed members are named too. */
export async function makersById(
  db: EntityManager,
  caller: AccountCaller,
  ids: string[],
): Promise<Record<string, Maker>> {
  const users = await db.find(User, { where: { id: In([...new Set(ids)]) }, withDeleted: true });
  const makerOf = ({ id, email, accountId, removedAt }: User): Maker =>
    accountsKnownTo(caller).includes(accountId)
      ? { id, email, removed: Boolean(removedAt) }
      : { id: 'provider', email: null, removed: false };
  return Object.fromEntries(users.map((user) => [user.id, makerOf(user)]));
}

export function memberView({ id, email, role, createdAt }: User): Member {
  return { id, email, role, created_at: createdAt.toISOString() };
}
