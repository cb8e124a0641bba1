import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { ApiError, callersChanged, type Origin } from '#contracts';
import { Bus, ColumnCipher, DecryptionFailed, Settings } from '#platform';
import { User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { changeAccount } from '../store/rows.js';
import { Session } from '../store/session.entity.js';
import { Admission } from './admission.js';
import { followRole, placeFor, shutOut } from './placement.js';
import { Provider, type ProviderTokens, type Standing } from './provider.js';

/** A session is too short for a rotation of the secret to be worth encrypting these again. */
const TOKENS = { table: 'auth.sessions', column: 'provider_tokens', purpose: 'provider tokens' };

/** A session that began at the provider is renewed only on the provider's word. */
@Injectable()
export class Recheck {
  private readonly cipher: ColumnCipher<ProviderTokens>;

  constructor(
    private readonly db: EntityManager,
    private readonly provider: Provider,
    private readonly admission: Admission,
    private readonly bus: Bus,
    settings: Settings,
  ) {
    this.cipher = new ColumnCipher(settings, TOKENS);
  }

  seal(tokens: ProviderTokens, user: User): Buffer {
    return this.cipher.encrypt(tokens, user.id);
  }

  async assertStillAdmitted(origin: Origin, user: User, session: Session): Promise<void> {
    const standing = await this.standingOf(user, session);
    if (standing === 'refused') return this.refuse(this.end(origin, user, session));
    if (standing !== 'unknown') {
      await this.db.update(Session, session.id, {
        providerTokens: this.seal(standing.tokens, user),
      });
    }
    if (standing === 'unknown' || standing.groups === null) {
      throw new ApiError(
        'FORBIDDEN',
        'The provider did not confirm your groups, so the session will run out.',
      );
    }
    const place = await placeFor(this.db, standing.groups, user);
    if (place?.accountId !== user.accountId) return this.refuse(shutOut(this.db, origin, user));
    await changeAccount(this.db, user, async (db) => {
      await followRole(db, origin, user, place.role);
      await db.update(User, user.id, { keysUntil: this.admission.keysUntil() });
    });
    if (place.role !== user.role) this.bus.broadcast(callersChanged);
  }

  private async standingOf(
    { id, ssoSubject }: User,
    { providerTokens }: Session,
  ): Promise<Standing> {
    if (!providerTokens || !ssoSubject) return 'unknown';
    try {
      return await this.provider.standingOf(ssoSubject, this.cipher.open(providerTokens, id));
    } catch (error) {
      if (error instanceof DecryptionFailed) return 'unknown';
      throw error;
    }
  }

  /** This may be no more than a sign-out at the provider, so the user's keys are left alone. */
  private end(origin: Origin, user: User, session: Session): Promise<void> {
    return this.db.transaction(async (db) => {
      await db.delete(Session, session.id);
      const summary = `The provider no longer vouches for a session of ${user.email}, so it was ended.`;
      await audit(db, byUser(origin, user), {
        ...aboutUser(user),
        action: 'session.ended',
        summary,
      });
    });
  }

  private async refuse(ending: Promise<void>): Promise<never> {
    await ending;
    this.bus.broadcast(callersChanged);
    throw new ApiError('AUTH_REQUIRED', 'The provider has ended your access. Sign in again.');
  }
}
