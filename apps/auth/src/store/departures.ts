import { type EntityManager, IsNull, Not } from 'typeorm';
import { User } from './account.entity.js';
import { ApiKey, isActive } from './api-key.entity.js';
import { StoredInvitation } from './invitation.entity.js';
import { Session } from './session.entity.js';
import { TotpFactor } from './totp-factor.entity.js';

export async function removeTotp(db: EntityManager, userId: string): Promise<void> {
  await db.update(User, userId, { hasTotp: false });
  await db.delete(TotpFactor, userId);
}

/** For an owner who is one no longer. With a token that they kept, they could come back as one. */
export async function withdrawInvitationsOf(db: EntityManager, userId: string): Promise<void> {
  await db.delete(StoredInvitation, { invitedBy: userId });
}

/** Ends all that lets a member in, and returns how many keys that revoked. */
export async function retireUser(db: EntityManager, id: string): Promise<number> {
  const now = new Date();
  await removeTotp(db, id);
  await db.update(User, id, { removedAt: now, passwordHash: '' });
  await db.delete(Session, { userId: id });
  await withdrawInvitationsOf(db, id);
  // They have seen these keys, in whichever tenant they made them.
  const personal = { revokedAt: IsNull(), serviceRole: IsNull() };
  const keys = [
    { createdBy: id, ...personal },
    { rotatedBy: id, ...personal },
  ];
  return (await db.update(ApiKey, keys, { revokedAt: now })).affected ?? 0;
}

/** The prefixes of the working service keys that were shown to this user. */
export async function serviceKeysSeenBy(db: EntityManager, id: string): Promise<string[]> {
  const serviceRole = Not(IsNull());
  const keys = await db.findBy(ApiKey, [
    { serviceRole, createdBy: id, rotatedBy: IsNull() },
    { serviceRole, rotatedBy: id },
  ]);
  return keys.filter(isActive).map(({ prefix }) => prefix);
}
