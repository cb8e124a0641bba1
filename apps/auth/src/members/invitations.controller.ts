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
  invite,
  listInvitations,
  type LoginResult,
  meetsTier,
  notFound,
  type RequestOf,
  type SignedIn,
  withdrawInvitation,
} from '#contracts';
import { Handles, newId, randomBase62 } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { hashKey } from '../credentials/key-format.js';
import { hashPassword } from '../credentials/password-hash.js';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { User } from '../store/account.entity.js';
import { audit, byCaller, byUser } from '../store/audit.js';
import { StoredInvitation } from '../store/invitation.entity.js';
import { addUser, changeAccount } from '../store/rows.js';

const VALID_DAYS = 7;
const MAX_MEMBERS = 200;

function badToken(): ApiError {
  return new ApiError('INVALID_CREDENTIALS', 'This invitation is used, expired or withdrawn.');
}

/** A new member chooses their own password, so that nobody else ever knows it. */
@Controller()
export class InvitationsController {
  constructor(
    private readonly db: EntityManager,
    private readonly opener: SessionIssuer,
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
        summary: `The invitation of ${found.email} was withdrawn.`,
      });
      return invitationView(found);
    });
  }

  @Handles(acceptInvitation)
  async accept(request: RequestOf<typeof acceptInvitation>): Promise<LoginResult> {
    const valid = { hash: hashKey(request.input.token), expiresAt: MoreThan(new Date()) };
    const found = await this.db.findOneBy(StoredInvitation, valid);
    if (!found) throw badToken();
    const { id, accountId, email, role } = found;
    const passwordHash = await hashPassword(request.input.password);

    return changeAccount(this.db, found, async (db) => {
      if (!(await db.delete(StoredInvitation, id)).affected) throw badToken();
      const user = await addUser(db, { accountId, email, passwordHash, role });
      const session = await this.opener.open(db, user);
      if (!meetsTier(session.user.tier, 'PRO')) {
        throw new ApiError('TIER_REQUIRED', 'The account needs the PRO tier to add members.');
      }
      await audit(db, byUser(request, user), {
        action: 'member.joined',
        target: user.id,
        summary: `${email} joined as ${role}.`,
      });
      return session;
    });
  }
}

/** A new invitation replaces the one before it, which is how a lost token is sent again. */
async function makeRoom(db: EntityManager, accountId: string, email: string): Promise<void> {
  // Other accounts' users are not looked at until acceptance: that would tell who has an account.
  if (await db.existsBy(User, { accountId, email })) {
    throw new ApiError('CONFLICT', `${email} is already a member.`);
  }
  await db.delete(StoredInvitation, { accountId, email });
  await db.delete(StoredInvitation, { accountId, expiresAt: LessThan(new Date()) });
  const members = await db.countBy(User, { accountId });
  if (members + (await db.countBy(StoredInvitation, { accountId })) >= MAX_MEMBERS) {
    throw new ApiError('CONFLICT', `An account can have ${MAX_MEMBERS} members and invitations.`);
  }
}

function invitationView(stored: Omit<StoredInvitation, 'hash'>): Invitation {
  const { id, email, role, expiresAt } = stored;
  return { id, email, role, expires_at: expiresAt.toISOString() };
}
