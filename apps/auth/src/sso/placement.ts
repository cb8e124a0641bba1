import type { EntityManager } from 'typeorm';
import { type Origin, type Role, ROLES } from '#contracts';
import { queryRows } from '#platform';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { withdrawInvitationsOf } from '../store/departures.js';
import { Session } from '../store/session.entity.js';

export interface Place {
  accountId: string;
  role: Role;
}

const BEST_PLACE = `
  SELECT id AS "accountId", mapping ->> 'role' AS role
  FROM auth.accounts, jsonb_array_elements(sso_groups) mapping
  WHERE mapping ->> 'group' = ANY($1)
  ORDER BY id IS DISTINCT FROM $2, created_at, id, array_position($3::text[], mapping ->> 'role')
  LIMIT 1`;

/** Of several accounts, the one that the user is in or else the oldest, and there the highest role. */
export async function placeFor(
  db: EntityManager,
  groups: string[],
  user: User | null,
): Promise<Place | undefined> {
  return (await queryRows<Place>(db, BEST_PLACE, [groups, user?.accountId, ROLES]))[0];
}

export async function followRole(
  db: EntityManager,
  origin: Origin,
  user: User,
  role: Role,
): Promise<void> {
  if (role === user.role) return;
  await db.update(User, user.id, { role });
  await withdrawInvitationsOf(db, user.id);
  await audit(db, byUser(origin, user), {
    ...aboutUser(user),
    action: 'member.changed',
    summary: `The provider's groups changed the role of ${user.email} from ${user.role} to ${role}.`,
    changes: [{ field: 'role', from: user.role, to: role }],
  });
}

/** The user stays a member, so that a mistake in the groups is undone by correcting it. */
export function shutOut(manager: EntityManager, origin: Origin, user: User): Promise<void> {
  return manager.transaction(async (db) => {
    await db.update(User, user.id, { keysUntil: new Date() });
    await db.delete(Session, { userId: user.id });
    await withdrawInvitationsOf(db, user.id);
    await audit(db, byUser(origin, user), {
      ...aboutUser(user),
      action: 'session.refused',
      outcome: 'refused',
      summary: `${user.email} is in none of this account's groups, so their sessions and keys have stopped.`,
    });
  });
}
