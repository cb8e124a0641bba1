import { Controller } from '@nestjs/common';
import { EntityManager, type FindOptionsWhere, MoreThan, Not } from 'typeorm';
import {
  ApiError,
  callersChanged,
  type Done,
  type EndedSessions,
  endSessions,
  listSessions,
  type LoginResult,
  logout,
  notFound,
  renewSession,
  type RequestOf,
  type SessionList,
  type SignedIn,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { Recheck } from '../sso/recheck.js';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { Session } from '../store/session.entity.js';

const MAX_LISTED = 200;

@Controller()
export class SessionsController {
  constructor(
    private readonly db: EntityManager,
    private readonly opener: SessionIssuer,
    private readonly recheck: Recheck,
    private readonly settings: SignInSettings,
    private readonly bus: Bus,
  ) {}

  @Handles(listSessions)
  async list({ caller }: SignedIn): Promise<SessionList> {
    const sessions = await this.db.find(Session, {
      where: { userId: caller.userId, expiresAt: MoreThan(new Date()) },
      order: { createdAt: 'DESC' },
      take: MAX_LISTED,
    });
    return {
      sessions: sessions.map(({ id, method, address, userAgent, createdAt, expiresAt }) => ({
        id,
        current: id === caller.sessionId,
        method,
        address,
        user_agent: userAgent,
        created_at: createdAt.toISOString(),
        expires_at: expiresAt.toISOString(),
      })),
    };
  }

  @Handles(logout)
  async logout(request: SignedIn): Promise<Done> {
    await this.end(request, { id: request.caller.sessionId ?? '' }, () => 'signed out');
    return { success: true };
  }

  @Handles(endSessions)
  async endOthers(request: RequestOf<typeof endSessions>): Promise<EndedSessions> {
    const { id, caller } = request;
    if (id && !(await this.db.existsBy(Session, { id, userId: caller.userId }))) {
      throw notFound('session');
    }
    const where = { id: id ?? Not(caller.sessionId ?? ''), expiresAt: MoreThan(new Date()) };
    const ended = await this.end(request, where, (count) => `ended ${count} of their sessions`);
    return { success: true, ended };
  }

  @Handles(renewSession)
  async renew(request: SignedIn): Promise<LoginResult> {
    const session = await this.db.findOneBy(Session, { id: request.caller.sessionId ?? '' });
    const user = await this.db.findOneBy(User, { id: request.caller.userId });
    if (!session || !user) throw new ApiError('AUTH_REQUIRED', 'The session has ended.');
    if (session.method === 'sso') await this.recheck.assertStillAdmitted(request, user, session);
    else this.settings.assertPasswordAllowed(user);
    return this.opener.renew(this.db, user, session);
  }

  private async end(
    request: SignedIn,
    where: FindOptionsWhere<Session>,
    deed: (count: number) => string,
  ): Promise<number> {
    const { userId } = request.caller;
    const ended = await this.db.transaction(async (db) => {
      const count = (await db.delete(Session, { ...where, userId })).affected ?? 0;
      const user = await db.findOneOrFail(User, { where: { id: userId }, withDeleted: true });
      const summary = `${user.email} ${deed(count)}.`;
      await audit(db, byUser(request, user), {
        ...aboutUser(user),
        action: 'session.ended',
        summary,
      });
      return count;
    });
    this.bus.broadcast(callersChanged);
    return ended;
  }
}
