import { Controller } from '@nestjs/common';
import { EntityManager, Not } from 'typeorm';
import {
  ApiError,
  callersChanged,
  confirmTotp,
  disableTotp,
  type Done,
  getTotp,
  type RecoveryCodes,
  renewRecoveryCodes,
  type RequestOf,
  setUpTotp,
  type SignedIn,
  type TotpSetup,
  type TotpStatus,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Passwords } from '../credentials/passwords.js';
import { SecondFactor } from '../credentials/second-factor.js';
import { Account, User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { removeTotp } from '../store/departures.js';
import { Session } from '../store/session.entity.js';
import { TotpFactor } from '../store/totp-factor.entity.js';

const DEEDS = {
  started: 'began to set up a second factor',
  enabled: 'switched on a second factor',
  renewed: 'replaced their recovery codes',
  disabled: 'switched off their second factor',
};

function assertState({ hasTotp }: User, expected: boolean): void {
  if (hasTotp === expected) return;
  throw new ApiError(
    'CONFLICT',
    `You have ${hasTotp ? 'a second factor already' : 'no second factor'}.`,
  );
}

@Controller()
export class TotpController {
  constructor(
    private readonly db: EntityManager,
    private readonly passwords: Passwords,
    private readonly factor: SecondFactor,
    private readonly bus: Bus,
  ) {}

  @Handles(getTotp)
  async status(request: SignedIn): Promise<TotpStatus> {
    const user = await this.userOf(request);
    const stored = await this.db.findOneBy(TotpFactor, { id: user.id });
    return {
      enabled: user.hasTotp,
      required: await this.isRequiredOf(user),
      recovery_codes_left: stored?.recoveryHashes.length ?? 0,
    };
  }

  @Handles(setUpTotp)
  async setUp(request: RequestOf<typeof setUpTotp>): Promise<TotpSetup> {
    const user = await this.userOf(request);
    if (!user.passwordHash) {
      throw new ApiError('CONFLICT', 'You sign in through your provider, so set it up there.');
    }
    await this.passwords.confirm(request, user, request.input.password, 'set up a second factor');
    return this.change(request, 'started', false, (db) => this.factor.create(db, user));
  }

  @Handles(confirmTotp)
  async confirm(request: RequestOf<typeof confirmTotp>): Promise<RecoveryCodes> {
    const user = await this.userOf(request);
    assertState(user, false);
    await this.factor.spend(request, user, request.input.code);
    return this.change(request, 'enabled', false, async (db) => {
      await db.update(User, user.id, { hasTotp: true });
      // These were opened with the password alone.
      await db.delete(Session, { userId: user.id, id: Not(request.caller.sessionId ?? '') });
      return { recovery_codes: await this.factor.newRecoveryCodes(db, user.id) };
    });
  }

  @Handles(renewRecoveryCodes)
  async renewCodes(request: RequestOf<typeof renewRecoveryCodes>): Promise<RecoveryCodes> {
    const user = await this.userOf(request);
    await this.proveBoth(request, user, 'replace the recovery codes');
    return this.change(request, 'renewed', true, async (db) => ({
      recovery_codes: await this.factor.newRecoveryCodes(db, user.id),
    }));
  }

  @Handles(disableTotp)
  async disable(request: RequestOf<typeof disableTotp>): Promise<Done> {
    const user = await this.userOf(request);
    await this.proveBoth(request, user, 'switch off the second factor');
    await this.change(request, 'disabled', true, (db) => removeTotp(db, user.id));
    return { success: true };
  }

  private userOf({ caller }: SignedIn): Promise<User> {
    return this.db.findOneOrFail(User, { where: { id: caller.userId }, withDeleted: true });
  }

  private async isRequiredOf({ accountId, passwordHash }: User): Promise<boolean> {
    const { policy } = await this.db.findOneByOrFail(Account, { id: accountId });
    return policy.require_totp && passwordHash !== '';
  }

  private async proveBoth(
    request: RequestOf<typeof disableTotp>,
    user: User,
    purpose: string,
  ): Promise<void> {
    assertState(user, true);
    await this.passwords.confirm(request, user, request.input.password, purpose);
    await this.factor.spend(request, user, request.input.code);
  }

  private async change<T>(
    request: SignedIn,
    verb: keyof typeof DEEDS,
    hasTotp: boolean,
    work: (db: EntityManager) => Promise<T>,
  ): Promise<T> {
    const result = await authorizedTransaction(this.db, request.caller, async (db) => {
      const user = await db.findOneByOrFail(User, { id: request.caller.userId });
      assertState(user, hasTotp);
      const done = await work(db);
      const summary = `${user.email} ${DEEDS[verb]}.`;
      await audit(db, byUser(request, user), {
        ...aboutUser(user),
        action: `totp.${verb}`,
        summary,
      });
      return done;
    });
    this.bus.broadcast(callersChanged);
    return result;
  }
}
