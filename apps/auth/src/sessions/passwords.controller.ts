import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  callersChanged,
  changePassword,
  changesBetween,
  DAY_MS,
  type Done,
  invalidField,
  notFound,
  type PasswordReset,
  type RequestOf,
  resetPassword,
  type ResetPasswordInput,
} from '#contracts';
import { Bus, Handles, randomBase62 } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Passwords } from '../credentials/passwords.js';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byAdmin, byCaller } from '../store/audit.js';
import { removeTotp } from '../store/departures.js';
import { Session } from '../store/session.entity.js';

@Controller()
export class PasswordsController {
  constructor(
    private readonly db: EntityManager,
    private readonly passwords: Passwords,
    private readonly signIn: SignInSettings,
    private readonly bus: Bus,
  ) {}

  @Handles(changePassword)
  async change(request: RequestOf<typeof changePassword>): Promise<Done> {
    const { caller, input } = request;
    const user = await this.db.findOneByOrFail(User, { id: caller.userId });
    await this.passwords.confirm(request, user, input.current_password, 'change it');
    const passwordHash = await this.passwords.hashNew(
      user.email,
      input.new_password,
      'new_password',
    );
    await authorizedTransaction(this.db, caller, async (db) => {
      await replace(db, user, { passwordHash });
      const summary = `${user.email} changed their password.`;
      const author = { ...byCaller(request), accountId: user.accountId };
      await audit(db, author, { ...aboutUser(user), action: 'password.changed', summary });
    });
    this.bus.broadcast(callersChanged);
    return { success: true };
  }

  @Handles(resetPassword)
  async reset(request: RequestOf<typeof resetPassword>): Promise<PasswordReset> {
    const { email, password: chosen, reset_totp, bypass_sso } = request.input;
    const user = await this.findUser(request.input);
    if (!bypass_sso && this.signIn.belongsToProvider(user)) {
      throw invalidField('bypass_sso', 'is required, as this user signs in through the provider');
    }
    const password = chosen ?? randomBase62(20);
    const passwordHash = await this.passwords.hashNew(email, password);
    const bypassSsoUntil = bypass_sso ? new Date(Date.now() + DAY_MS) : null;
    await this.db.transaction(async (db) => {
      await replace(db, user, { passwordHash, bypassSsoUntil });
      if (reset_totp) await removeTotp(db, user.id);
      await audit(db, byAdmin(request, user.accountId), {
        ...aboutUser(user),
        action: 'password.reset',
        summary: `The admin reset the password of ${email}.`,
        changes: changesBetween(
          { totp: user.hasTotp },
          { totp: user.hasTotp && !reset_totp, bypass_sso_until: bypassSsoUntil?.toISOString() },
        ),
      });
    });
    this.bus.broadcast(callersChanged);
    return { success: true, ...(!chosen && { password }) };
  }

  private async findUser({ email, account_id }: ResetPasswordInput): Promise<User> {
    const where = { email, ...(account_id && { accountId: account_id }) };
    const [user, another] = await this.db.find(User, { where, take: 2 });
    if (!user) throw notFound('user');
    if (another)
      throw invalidField('account_id', 'is required, as the address is in several accounts');
    return user;
  }
}

async function replace(db: EntityManager, user: User, changes: Partial<User>): Promise<void> {
  await db.update(User, user.id, changes);
  await db.delete(Session, { userId: user.id });
}
