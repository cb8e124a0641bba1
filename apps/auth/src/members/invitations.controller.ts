import { Controller } from '@nestjs/common';
import { EntityManager, LessThan, MoreThan } from 'typeorm';
import {
  acceptInvitation,
  type AccountCaller,
  ApiError,
  type CreatedInvitation,
  DAY_MS,
  type Invitation,
  type InvitationList,
  type InvitationPreview,
  invite,
  listInvitations,
  type LoginResult,
  meetsTier,
  notFound,
  previewInvitation,
  type RequestOf,
  type SignedIn,
  withdrawInvitation,
} from '#contracts';
import { Handles, newId, randomBase62 } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { hashKey } from '../credentials/key-format.js';
import { Passwords } from '../credentials/passwords.js';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byCaller, byUser } from '../store/audit.js';
import { StoredInvitation } from '../store/invitation.entity.js';
import { assertRoomForMember, teamName } from '../store/members.js';
import { addUser, changeAccount } from '../store/rows.js';

const VALID_DAYS = 7;

function badToken(): ApiError {
  return new ApiError('INVALID_CREDENTIALS', 'This invitation is used, expired or withdrawn.');
}

/** A new member chooses their own password, so that nobody else ever knows it. */
@Controller()
export class InvitationsController {
  constructor(
    private readonly db: EntityManager,
    private readonly opener: SessionIssuer,
    private readonly passwords: Passwords,
    private readonly signIn: SignInSettings,
  ) {}

  @Handles(invite)
  invite(request: RequestOf<typeof invite>): Promise<CreatedInvitation> {
    const { accountId, userId: invitedBy } = request.caller;
    const { email, role } = request.input;
    const token = `invite_${randomBase62(40)}`;
    const expiresAt = new Date(Date.now() + VALID_DAYS * DAY_MS);
    const stored = { id: newId('inv'), accountId, invitedBy, email, role, expiresAt };

    return authorizedTransaction(this.db, request.caller, async (db) => {
      await makeRoom(db, accountId, email);
      await db.insert(StoredInvitation, { ...stored, hash: hashKey(token) });
      await audit(db, byCaller(request), {
        action: 'member.invited',
        target: stored.id,
        targetName: email,
        summary: `${email} was invited as ${role}.`,
      });
      return { ...invitationView(stored), token };
    });
  }

  @Handles(listInvitations)
  async list({ caller: { accountId } }: { caller: AccountCaller }): Promise<InvitationList> {
    const found = await this.db.find(StoredInvitation, {
      where: { accountId, expiresAt: MoreThan(new Date()) },
      order: { expiresAt: 'ASC' },
    });
    return { invitations: found.map(invitationView), total: found.length };
  }

  @Handles(withdrawInvitation)
  withdraw(request: SignedIn & { id: string }): Promise<Invitation> {
    const { caller, id } = request;
    return authorizedTransaction(this.db, caller, async (db) => {
      const found = await db.findOneBy(StoredInvitation, { id, accountId: caller.accountId });
      if (!found) throw notFound('invitation');
      await db.delete(StoredInvitation, id);
      await audit(db, byCaller(request), {
        action: 'member.uninvited',
        target: id,
        targetName: found.email,
        summary: `The invitation of ${found.email} was withdrawn.`,
      });
      return invitationView(found);
    });
  }

  @Handles(previewInvitation)
  async preview({ token }: { token: string }): Promise<InvitationPreview> {
    const { accountId, invitedBy, email, role, expiresAt } = await findValid(this.db, token);
    const inviter = await this.db.findOneBy(User, { id: invitedBy, accountId });
    return {
      team: await teamName(this.db, accountId),
      invited_by: inviter?.email ?? null,
      email,
      role,
      expires_at: expiresAt.toISOString(),
    };
  }

  /** A user of another account with this address is left alone, and does not stand in the way. */
  @Handles(acceptInvitation)
  async accept(request: RequestOf<typeof acceptInvitation>): Promise<LoginResult> {
    this.signIn.assertPasswordAllowed();
    const found = await findValid(this.db, request.input.token);
    const { id, accountId, email, role } = found;
    const passwordHash = await this.passwords.hashNew(email, request.input.password);

    return changeAccount(this.db, found, async (db) => {
      if (!(await db.delete(StoredInvitation, id)).affected) throw badToken();
      const user = await addUser(db, { accountId, email, passwordHash, role });
      const session = await this.opener.open(db, user, request);
      if (!meetsTier(session.user.tier, 'PRO')) {
        throw new ApiError('TIER_REQUIRED', 'The account needs the PRO tier to add members.');
      }
      await audit(db, byUser(request, user), {
        ...aboutUser(user),
        action: 'member.joined',
        summary: `${email} joined as ${role}.`,
      });
      return session;
    });
  }
}

async function findValid(db: EntityManager, token: string): Promise<StoredInvitation> {
  const valid = { hash: hashKey(token), expiresAt: MoreThan(new Date()) };
  const found = await db.findOneBy(StoredInvitation, valid);
  if (!found) throw badToken();
  return found;
}

/** A new invitation replaces the one before it, which is how a lost token is sent again. */
async function makeRoom(db: EntityManager, accountId: string, email: string): Promise<void> {
  if (await db.existsBy(User, { accountId, email })) {
    throw new ApiError('CONFLICT', `${email} is already a member.`);
  }
  await db.delete(StoredInvitation, { accountId, email });
  await db.delete(StoredInvitation, { accountId, expiresAt: LessThan(new Date()) });
  await assertRoomForMember(db, accountId);
}

function invitationView(stored: Omit<StoredInvitation, 'hash'>): Invitation {
  const { id, email, role, expiresAt } = stored;
  return { id, email, role, expires_at: expiresAt.toISOString() };
}
