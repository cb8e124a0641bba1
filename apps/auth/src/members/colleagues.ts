import { type EntityManager, In } from 'typeorm';
import type { AccountCaller, Member } from '#contracts';
import { User } from '../accounts/account.entity.js';

/** The accounts whose people a caller may know of. A tenant knows none of its parent's. */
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

export function memberView({ id, email, role, createdAt }: User): Member {
  return { id, email, role, created_at: createdAt.toISOString() };
}
