import { Controller } from '@nestjs/common';
import { EntityManager, In } from 'typeorm';
import {
  ApiError,
  isSharedAddress,
  login,
  type LoginResult,
  type Origin,
  register,
  type RequestOf,
} from '#contracts';
import { Handles } from '#platform';
import { Accounts } from '../accounts/accounts.js';
import { Passwords } from '../credentials/passwords.js';
import { SecondFactor } from '../credentials/second-factor.js';
import { SessionIssuer } from '../credentials/session-issuer.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { Account, User } from '../store/account.entity.js';
import { aboutUser, audit, auditRefusedSignIn, byUser } from '../store/audit.js';
import { entitlementOf, withPayers } from '../store/effective-plan.js';
import { teamName } from '../store/members.js';

/** How many of an address's users one sign-in lists, or logs a refusal for. */
const MAX_NAMED = 20;

function wrongCredentials(): ApiError {
  return new ApiError('INVALID_CREDENTIALS', 'The email address or the password is wrong.');
}

@Controller()
export class SignInController {
  constructor(
    private readonly db: EntityManager,
    private readonly accounts: Accounts,
    private readonly passwords: Passwords,
    private readonly secondFactor: SecondFactor,
    private readonly opener: SessionIssuer,
    private readonly settings: SignInSettings,
  ) {}

  @Handles(register)
  async register(request: RequestOf<typeof register>): Promise<LoginResult> {
    this.settings.assertPasswordAllowed();
    const { email, password } = request.input;
    const passwordHash = await this.passwords.hashNew(email, password);
    return this.db.transaction(async (db) => {
      const { owner } = await this.accounts.create(db, { email, passwordHash, tier: 'FREE' });
      await audit(db, byUser(request, owner), {
        action: 'account.created',
        target: owner.accountId,
        targetName: email,
        summary: `${email} registered.`,
      });
      return this.opener.open(db, owner, request);
    });
  }

  @Handles(isSharedAddress)
  async isShared({ email }: { email: string }): Promise<boolean> {
    return (await this.db.countBy(User, { email: email.toLowerCase() })) > 1;
  }

  @Handles(login)
  async login(request: RequestOf<typeof login>): Promise<LoginResult> {
    const users = await this.usersOpenedBy(request);
    const user = await this.choose(users, request.input.account_id);
    this.settings.assertPasswordAllowed(user);
    await this.secondFactor.require(request, user, request.input.code);
    const session = await this.db.transaction(async (db) => {
      // A change of password or factor that ran meanwhile has ended all sessions, and this one must not follow.
      const { id, passwordHash, hasTotp } = user;
      const lock = { mode: 'pessimistic_read' } as const;
      const unchanged = await db.findOne(User, { where: { id, passwordHash, hasTotp }, lock });
      if (!unchanged) throw wrongCredentials();
      const summary = `${user.email} signed in.`;
      await audit(db, byUser(request, user), {
        ...aboutUser(user),
        action: 'session.started',
        summary,
      });
      return this.opener.open(db, user, request);
    });
    return users.length > 1 ? { ...session, accounts: await this.accountsOf(users) } : session;
  }

  /** Those who have the address and the password, the newest first. */
  private async usersOpenedBy(request: RequestOf<typeof login>): Promise<User[]> {
    const where = { email: request.input.email.toLowerCase() };
    const users = await this.db.find(User, { where, order: { createdAt: 'DESC' } });
    const matching = await this.passwords.matching(users, request.input.password);
    if (matching.length > 0) return matching;
    // One of several may be a stranger, who must not learn where the others sign in from.
    const origin: Origin = users.length > 1 ? { address: null } : request;
    for (const user of users.slice(-MAX_NAMED)) {
      const summary = `A sign-in as ${user.email} gave the wrong password.`;
      await auditRefusedSignIn(this.db, origin, user, summary);
    }
    throw wrongCredentials();
  }

  private async choose(users: User[], accountId: string | undefined): Promise<User> {
    const named = users.filter((user) => !accountId || user.accountId === accountId);
    const [first, another] = named;
    if (!first) throw wrongCredentials();
    if (!another) return first;
    const accounts = await this.db.findBy(Account, { id: In(named.map((user) => user.accountId)) });
    const open = (await withPayers(this.db, accounts)).filter(
      (pair) => !entitlementOf(pair).disabled,
    );
    const canSignIn = (user: User): boolean =>
      this.settings.allowsPassword(user) &&
      open.some(({ account }) => account.id === user.accountId);
    return named.find(canSignIn) ?? first;
  }

  private async accountsOf(users: User[]): Promise<LoginResult['accounts']> {
    const accounts = [];
    for (const { accountId: id } of users.slice(0, MAX_NAMED)) {
      accounts.push({ id, name: await teamName(this.db, id) });
    }
    return accounts;
  }
}
