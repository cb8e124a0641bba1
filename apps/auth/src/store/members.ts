import { type EntityManager, In, MoreThan } from 'typeorm';
import { type AccountCaller, ApiError, type Maker, type Member } from '#contracts';
import { Account, User } from './account.entity.js';
import { ApiKey } from './api-key.entity.js';
import { StoredInvitation } from './invitation.entity.js';

const MAX_MEMBERS = 200;

const PROVIDER: Maker = { id: 'provider', email: null, removed: false };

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

/** Removed members and service keys are named too. */
export async function makersById(
  db: EntityManager,
  caller: AccountCaller,
  ids: string[],
): Promise<Record<string, Maker>> {
  const where = { id: In([...new Set(ids)]) };
  const users = await db.find(User, { where, withDeleted: true });
  const keys = ids.some((id) => id.startsWith('key_')) ? await db.findBy(ApiKey, where) : [];
  const shown = (accountId: string, maker: Maker): [string, Maker] => [
    maker.id,
    accountsKnownTo(caller).includes(accountId) ? maker : PROVIDER,
  ];
  return Object.fromEntries([
    ...users.map(({ id, email, accountId, removedAt }) =>
      shown(accountId, { id, email, removed: Boolean(removedAt) }),
    ),
    ...keys.map(({ id, label, accountId }) =>
      shown(accountId, { id, email: null, removed: false, service_key: label }),
    ),
  ]);
}

export function memberView({ id, email, role, createdAt, ssoSubject, hasTotp }: User): Member {
  const created_at = createdAt.toISOString();
  return { id, email, role, created_at, sso: ssoSubject !== null, totp: hasTotp };
}

/** What people know an account by. Without a name, that is its first owner. */
export async function teamName(db: EntityManager, accountId: string): Promise<string> {
  const { name, branding } = await db.findOneByOrFail(Account, { id: accountId });
  const where = { accountId, role: 'owner' } as const;
  const owner = await db.findOne(User, { where, order: { createdAt: 'ASC' } });
  return name ?? branding?.name ?? (owner ? `The team of ${owner.email}` : accountId);
}

export async function assertRoomForMember(db: EntityManager, accountId: string): Promise<void> {
  const members = await db.countBy(User, { accountId });
  const open = { accountId, expiresAt: MoreThan(new Date()) };
  if (members + (await db.countBy(StoredInvitation, open)) < MAX_MEMBERS) return;
  throw new ApiError('CONFLICT', `An account can have ${MAX_MEMBERS} members and invitations.`);
}
