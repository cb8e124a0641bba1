import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  callersChanged,
  type Done,
  login,
  type LoginInput,
  type LoginResult,
  logout,
  type Origin,
  register,
  type RequestOf,
  type SignedIn,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { Accounts } from '../accounts/accounts.js';
import { hashPassword, isPassword } from '../credentials/password-hash.js';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { User } from '../store/account.entity.js';
import { audit, byCaller, byUser } from '../store/audit.js';
import { Session } from '../store/session.entity.js';

function wrongCredentials(): ApiError {
  return new ApiError('INVALID_CREDENTIALS', 'The email address or the password is wrong.');
}

@Controller()
export class SessionsController {
  constructor(
    private readonly db: EntityManager,
    private readonly accounts: Accounts,
    private readonly opener: SessionIssuer,
    private readonly bus: Bus,
  ) {}

  @Handles(register)
  async register(request: RequestOf<typeof register>): Promise<LoginResult> {
    const { email, password } = request.input;
    const passwordHash = await hashPassword(password);
    return this.db.transaction(async (db) => {
      const { owner } = await this.accounts.create(db, { email, passwordHash, tier: 'FREE' });
      await audit(db, byUser(request, owner), {
        action: 'account.created',
        target: owner.accountId,
        summary: `${email} registered.`,
      });
      return this.opener.open(db, owner);
    });
  }

  @Handles(login)
  async login(request: Origin & { input: LoginInput }): Promise<LoginResult> {
    const user = await this.checkPassword(request);
    return this.db.transaction(async (db) => {
      // A password change that ran meanwhile has ended all sessions, and this one must not follow.
      const unchanged = await db.findOne(User, {
        where: { id: user.id, passwordHash: user.passwordHash },
        lock: { mode: 'pessimistic_read' },
      });
      if (!unchanged) throw wrongCredentials();
      await audit(db, byUser(request, user), {
        action: 'session.started',
        target: user.id,
        summary: `${user.email} signed in.`,
      });
      return this.opener.open(db, user);
    });
  }

  @Handles(logout)
  async logout(request: SignedIn): Promise<Done> {
    const { sessionId, userId } = request.caller;
    await this.db.transaction(async (db) => {
      await db.delete(Session, { id: sessionId ?? '', userId });
      const { email } = await db.findOneByOrFail(User, { id: userId });
      await audit(db, byCaller(request), {
        action: 'session.ended',
        target: userId,
        summary: `${email} signed out.`,
      });
    });
    this.bus.broadcast(callersChanged);
    return { success: true };
  }

  private async checkPassword(request: Origin & { input: LoginInput }): Promise<User> {
    const user = await this.db.findOneBy(User, { email: request.input.email.toLowerCase() });
    const matches = await isPassword(request.input.password, user?.passwordHash);
    if (user && matches) return user;
    if (user) {
      const author = { ...byUser(request, user), actor: 'anonymous' };
      const summary = `A sign-in as ${user.email} gave the wrong password.`;
      await audit(this.db, author, { action: 'session.refused', target: user.id, summary });
    }
    throw wrongCredentials();
  }
}
