import { Controller } from '@nestjs/common';
import { EntityManager, In, IsNull, Not } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  callersChanged,
  changeMember,
  describeMakers,
  findColleague,
  getOwnAccount,
  isTenant,
  listMembers,
  type Maker,
  type Member,
  type MemberInput,
  type MemberList,
  notFound,
  type OwnAccount,
  removedAmong,
  type RemovedMember,
  removeMember,
  type SignedIn,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Account, User } from '../store/account.entity.js';
import { ApiKey } from '../store/api-key.entity.js';
import { audit, byCaller } from '../store/audit.js';
import { StoredInvitation } from '../store/invitation.entity.js';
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

  @Handles(getOwnAccount)
  async ownAccount({ caller }: Reader): Promise<OwnAccount> {
    const { id, name } = await this.db.findOneByOrFail(Account, { id: caller.accountId });
    const user = await this.db.findOneOrFail(User, {
      where: { id: caller.userId },
      withDeleted: true,
    });
    return {
      id,
      name,
      is_tenant: isTenant(caller),
      tier: caller.tier,
      limits: caller.limits,
      user: memberView(user),
      brand_name: caller.brand?.name ?? null,
    };
  }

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
        action: 'member.changed',
        target: user.id,
        summary: `The role of ${user.email} changed from ${user.role} to ${role}.`,
      });
      return memberView({ ...user, role });
    });
  }

  @Handles(removeMember)
  remove(request: ById): Promise<Omit<RemovedMember, 'paused_webhooks'>> {
    return this.changeOne(request, async (db, user) => {
      await stepDown(db, request.caller, user);
      const now = new Date();
      await db.update(User, user.id, { removedAt: now, passwordHash: '' });
      await db.delete(Session, { userId: user.id });
      // They have seen these keys, in whichever tenant they made them.
      const keys = [
        { createdBy: user.id, revokedAt: IsNull() },
        { rotatedBy: user.id, revokedAt: IsNull() },
      ];
      const { affected = 0 } = await db.update(ApiKey, keys, { revokedAt: now });
      await audit(db, byCaller(request), {
        action: 'member.removed',
        target: user.id,
        summary: `${user.email} was removed. Keys revoked with them: ${affected}.`,
      });
      return { ...memberView(user), revoked_keys: affected };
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
  // With a token that they kept, they could come back as an owner.
  await db.delete(StoredInvitation, { invitedBy: user.id });
}
