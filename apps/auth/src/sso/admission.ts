import { Injectable } from '@nestjs/common';
import { EntityManager, IsNull, MoreThan, Not } from 'typeorm';
import { ApiError, changesBetween, DAY_MS, type Origin, type SsoSessionInput } from '#contracts';
import { Passwords } from '../credentials/passwords.js';
import { SecondFactor } from '../credentials/second-factor.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, auditRefusedSignIn, byUser } from '../store/audit.js';
import { removeTotp, retireUser } from '../store/departures.js';
import { StoredInvitation } from '../store/invitation.entity.js';
import { assertRoomForMember } from '../store/members.js';
import { addUser, changeAccount } from '../store/rows.js';
import { Session } from '../store/session.entity.js';
import type { Person } from './claims.js';
import { followRole, type Place, placeFor, shutOut } from './placement.js';

type Request = Origin & { input: SsoSessionInput };

function identityOf({ issuer, subject }: Person): { ssoIssuer: string; ssoSubject: string } {
  return { ssoIssuer: issuer, ssoSubject: subject };
}

/** Finds, links or makes the user of a person for whom the provider vouches. */
@Injectable()
export class Admission {
  constructor(
    private readonly db: EntityManager,
    private readonly passwords: Passwords,
    private readonly secondFactor: SecondFactor,
    private readonly settings: SignInSettings,
  ) {}

  /** Runs `open` with the user, in the transaction that admits them. */
  async admit<T>(
    request: Request,
    person: Person,
    open: (db: EntityManager, user: User) => Promise<T>,
  ): Promise<T> {
    const known = await this.db.findOneBy(User, identityOf(person));
    const place = await placeFor(this.db, person.groups, known);
    if (!place) {
      await (known ? shutOut(this.db, request, known) : logStranger(this.db, request, person));
      throw new ApiError('FORBIDDEN', 'None of your groups has access here. Ask the operator.');
    }
    const hasMoved = known !== null && known.accountId !== place.accountId;
    if (hasMoved) await leave(this.db, request, known);
    const proven = known && !hasMoved ? null : await this.proveNamesake(request, person, place);

    return changeAccount(this.db, place, async (db) => {
      if (proven) await link(db, request, proven, person);
      const where = { ...identityOf(person), accountId: place.accountId };
      const user = (await db.findOneBy(User, where)) ?? (await join(db, request, person, place));
      await followRole(db, request, user, place.role);
      const isTaken = await db.existsBy(User, { accountId: place.accountId, email: person.email });
      // A password from the admin was for an emergency, and would outlast a removal at the provider.
      const current = {
        email: isTaken ? user.email : person.email,
        passwordHash: '',
        keysUntil: this.keysUntil(),
      };
      await db.update(User, user.id, current);
      return open(db, { ...user, ...current, role: place.role });
    });
  }

  keysUntil(): Date {
    return new Date(Date.now() + this.settings.values.BARTIZAN_SSO_KEY_DAYS * DAY_MS);
  }

  /** A member with the same address is the same person only if their password and code say so. */
  private async proveNamesake(
    request: Request,
    { email }: Person,
    { accountId }: Place,
  ): Promise<User | null> {
    const member = await this.db.findOneBy(User, { accountId, email });
    if (!member) return null;
    if (!member.passwordHash) {
      const summary = `Another identity at the provider tried to sign in as ${email}.`;
      await auditRefusedSignIn(this.db, request, member, summary);
      throw new ApiError(
        'FORBIDDEN',
        `Another identity is the member ${email}. Ask an owner to remove it.`,
      );
    }
    const { password, code } = request.input;
    if (!password) {
      throw new ApiError(
        'PASSWORD_REQUIRED',
        `${email} is a member already. Give its password once, to link the two.`,
      );
    }
    await this.passwords.confirm(request, member, password, 'link it to the provider');
    await this.secondFactor.require(request, member, code);
    return member;
  }
}

async function link(db: EntityManager, origin: Origin, user: User, person: Person): Promise<void> {
  const unchanged = { id: user.id, passwordHash: user.passwordHash, removedAt: IsNull() };
  if (!(await db.update(User, unchanged, identityOf(person))).affected) {
    throw new ApiError('INVALID_CREDENTIALS', 'The password has just been changed.');
  }
  await removeTotp(db, user.id);
  await db.delete(Session, { userId: user.id });
  const summary = `${user.email} now signs in through the provider, and has no password.`;
  await audit(db, byUser(origin, user), { ...aboutUser(user), action: 'member.linked', summary });
}

async function join(
  db: EntityManager,
  origin: Origin,
  person: Person,
  { accountId, role }: Place,
): Promise<User> {
  const { email } = person;
  const removed = { ...identityOf(person), accountId, removedAt: Not(IsNull()) };
  const invitation = { accountId, email, expiresAt: MoreThan(new Date()) };
  const isInvited = (await db.delete(StoredInvitation, invitation)).affected;
  if (!isInvited && (await db.exists(User, { where: removed, withDeleted: true }))) {
    throw new ApiError(
      'FORBIDDEN',
      'An owner removed you. To let you back in, they invite your address.',
    );
  }
  await db.update(User, removed, { ssoIssuer: null, ssoSubject: null });
  await assertRoomForMember(db, accountId);
  const user = await addUser(db, {
    accountId,
    email,
    role,
    passwordHash: '',
    ...identityOf(person),
  });
  const summary = `${email} joined as ${role}, through the provider.`;
  await audit(db, byUser(origin, user), { ...aboutUser(user), action: 'member.joined', summary });
  return user;
}

/** The identity is let go of, since nobody removed them and their groups may bring them back. */
function leave(manager: EntityManager, origin: Origin, user: User): Promise<void> {
  return changeAccount(manager, user, async (db) => {
    await db.update(User, user.id, { ssoIssuer: null, ssoSubject: null });
    const keys = await retireUser(db, user.id);
    const summary = `The provider's groups moved ${user.email} to another account. Keys revoked: ${keys}.`;
    await audit(db, byUser(origin, user), {
      ...aboutUser(user),
      action: 'member.removed',
      summary,
    });
  });
}

/** In the admin's own log, with the groups, which is what a wrong mapping is found by. */
function logStranger(
  db: EntityManager,
  { address }: Origin,
  { email, groups }: Person,
): Promise<string> {
  return audit(
    db,
    { accountId: '', actor: 'anonymous', address },
    {
      action: 'session.refused',
      outcome: 'refused',
      target: email,
      targetName: email,
      summary: `${email} signed in at the provider, and is in no group that an account names.`,
      changes: changesBetween({}, { groups }),
    },
  );
}
