import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  ApiError,
  type AuditAuthor,
  callersChanged,
  changePassword,
  type Done,
  notFound,
  type PasswordReset,
  type RequestOf,
  resetPassword,
} from '#contracts';
import { Bus, Handles, randomBase62 } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { hashPassword, isPassword } from '../credentials/password-hash.js';
import { User } from '../store/account.entity.js';
import { audit, byAdmin, byCaller } from '../store/audit.js';
import { Session } from '../store/session.entity.js';

@Controller()
export class PasswordsController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(changePassword)
  async change(request: RequestOf<typeof changePassword>): Promise<Done> {
    const { caller, input } = request;
    const user = await this.db.findOneByOrFail(User, { id: caller.userId });
    if (!(await isPassword(input.current_password, user.passwordHash))) {
      throw new ApiError('INVALID_CREDENTIALS', 'The current password is wrong.');
    }
    const passwordHash = await hashPassword(input.new_password);
    await authorizedTransaction(this.db, caller, (db) =>
      replace(db, user, passwordHash, byCaller(request), {
        action: 'password.changed',
        summary: `${user.email} changed their password.`,
      }),
    );
    this.bus.broadcast(callersChanged);
    return { success: true };
  }

  @Handles(resetPassword)
  async reset(request: RequestOf<typeof resetPassword>): Promise<PasswordReset> {
    const { email, password: chosen } = request.input;
    const user = await this.db.findOneBy(User, { email });
    if (!user) throw notFound('user');
    const password = chosen ?? randomBase62(20);
    const passwordHash = await hashPassword(password);
    await this.db.transaction((db) =>
      replace(db, user, passwordHash, byAdmin(request, user.accountId), {
        action: 'password.reset',
        summary: `The admin reset the password of ${email}.`,
      }),
    );
    this.bus.broadcast(callersChanged);
    return { success: true, ...(!chosen && { password }) };
  }
}

async function replace(
  db: EntityManager,
  user: User,
  passwordHash: string,
  author: AuditAuthor,
  entry: { action: string; summary: string },
): Promise<void> {
  await db.update(User, user.id, { passwordHash });
  await db.delete(Session, { userId: user.id });
  await audit(db, author, { ...entry, target: user.id });
}
