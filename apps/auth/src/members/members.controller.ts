import { Controller } from '@nestjs/common';
import { EntityManager, In, IsNull, Not } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  callersChanged,
  changeMember,
  describeMakers,
  type Done,
  findColleague,
  isTenant,
  listMembers,
  type Maker,
  type Member,
  type MemberInput,
  type MemberList,
  notFound,
  removedAmong,
  type RemovedMember,
  removeMember,
  resetTotp,
  type SignedIn,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byCaller } from '../store/audit.js';
import {
  removeTotp,
  retireUser,
  serviceKeysSeenBy,
  withdrawInvitationsOf,
} from '../store/departures.js';
import { findColleagueOf, makersById, memberView } from '../store/members.js';
import { Session } from '../store/session.entity.js';

type Reader = { caller: AccountCaller };
type ById = SignedIn & { id: string };

@Controller()
export class MembersController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(listMembers)
  async list({ caller: { accountId } }: Reader): Promise<MemberList> {
    const users = await this.db.find(User, {
      where: { accountId },
      order: { createdAt: 'ASC' },
    });
    return { members: users.map(memberView), total: users.length };
  }

  @Handles(findColleague)
  async colleague({ caller, who }: Reader & { who: string }): Promise<Member | null> {
    const user = await findColleagueOf(this.db, caller, who);
    return user && memberView(user);
  }

  @Handles(describeMakers)
  makers({ caller, ids }: Reader & { ids: string[] }): Promise<Record<string, Maker>> {
    return makersById(this.db, caller, ids);
  }

  @Handles(removedAmong)
  async removed({ ids }: { ids: string[] }): Promise<string[]> {
    const where = { id: In(ids), removedAt: Not(IsNull()) };
    const users = await this.db.find(User, { where, withDeleted: true });
    return users.map(({ id }) => id);
  }

  @Handles(changeMember)
  change(request: ById & { input: MemberInput }): Promise<Member> {
    const { role } = request.input;
    return this.changeOne(request, async (db, user) => {
      if (role === user.role) return memberView(user);
      await stepDown(db, request.caller, user);
      await db.update(User, user.id, { role });
      await audit(db, byCaller(request), {
        ...aboutUser(user),
        action: 'member.changed',
        changes: [{ field: 'role', from: user.role, to: role }],
        summary: `The role of ${user.email} changed from ${user.role} to ${role}.`,
      });
      return memberView({ ...user, role });
    });
  }

  @Handles(removeMember)
  remove(request: ById): Promise<Omit<RemovedMember, 'paused_webhooks'>> {
    return this.changeOne(request, async (db, user) => {
      await stepDown(db, request.caller, user);
      const affected = await retireUser(db, user.id);
      await audit(db, byCaller(request), {
        ...aboutUser(user),
        action: 'member.removed',
        summary: `${user.email} was removed. Keys revoked with them: ${affected}.`,
      });
      const seen_service_keys = await serviceKeysSeenBy(db, user.id);
      return { ...memberView(user), revoked_keys: affected, seen_service_keys };
    });
  }

  @Handles(resetTotp)
  resetTotp(request: ById): Promise<Done> {
    return this.changeOne(request, async (db, user) => {
      // Removing one's own takes the password and a code, which a stolen session lacks.
      if (user.id === request.caller.userId)
        throw new ApiError('CONFLICT', 'Remove your own at /api/auth/totp/disable.');
      await removeTotp(db, user.id);
      await db.delete(Session, { userId: user.id });
      await audit(db, byCaller(request), {
        ...aboutUser(user),
        action: 'totp.reset',
        summary: `The second factor of ${user.email} was reset.`,
      });
      return { success: true };
    });
  }

  private async changeOne<T>(
    { caller, id }: ById,
    change: (db: EntityManager, user: User) => Promise<T>,
  ): Promise<T> {
    const result = await authorizedTransaction(this.db, caller, async (db) => {
      const user = await db.findOneBy(User, { id, accountId: caller.accountId });
      if (!user) throw notFound('member');
      return change(db, user);
    });
    this.bus.broadcast(callersChanged);
    return result;
  }
}

/** Deletes a departing owner's invitations. A tenant needs no owner, as its parent manages it. */
async function stepDown(db: EntityManager, caller: AccountCaller, user: User): Promise<void> {
  if (user.role !== 'owner') return;
  const owners = await db.countBy(User, { accountId: user.accountId, role: 'owner' });
  if (owners === 1 && !isTenant(caller)) {
    throw new ApiError('CONFLICT', 'An account needs an owner. Make another member one first.');
  }
  await withdrawInvitationsOf(db, user.id);
}
