import type { KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import jwt from 'jsonwebtoken';
import type { EntityManager } from 'typeorm';
import { ApiError, type LoginResult, TOKEN_ISSUER } from '#contracts';
import { deriveKey, newId, SESSION_TOKENS, Settings } from '#platform';
import { Account, type User } from '../store/account.entity.js';
import { Session } from '../store/session.entity.js';

@Injectable()
export class SessionIssuer {
  private readonly key: KeyObject;

  constructor(private readonly settings: Settings) {
    this.key = deriveKey(settings, SESSION_TOKENS);
  }

  /** Signs in a user who has proved who they are. */
  async open(db: EntityManager, user: User): Promise<LoginResult> {
    const account = await db.findOneByOrFail(Account, { id: user.accountId });
    const payer = await db.findOneByOrFail(Account, { id: account.parentId ?? account.id });
    if (account.disabled || payer.disabled) {
      throw new ApiError('FORBIDDEN', 'This account is disabled. Ask the operator.');
    }
    if (account.suspended) {
      throw new ApiError('FORBIDDEN', 'This account is suspended. Ask your provider.');
    }
    const seconds = this.settings.values.BARTIZAN_TOKEN_SECONDS;
    const id = newId('ses');
    const expiresAt = new Date(Date.now() + seconds * 1000);
    await db.insert(Session, { id, userId: user.id, expiresAt });
    const claims = { subject: user.id, issuer: TOKEN_ISSUER, expiresIn: seconds };
    return {
      token: jwt.sign({ sid: id }, this.key, { algorithm: 'HS256', ...claims }),
      expires_in: seconds,
      user: { id: user.id, email: user.email, tier: payer.tier, account_id: account.id },
    };
  }
}
