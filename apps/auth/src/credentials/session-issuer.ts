import type { KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import jwt from 'jsonwebtoken';
import type { EntityManager } from 'typeorm';
import { ApiError, HOUR_MS, type LoginResult, type Origin, TOKEN_ISSUER } from '#contracts';
import { deriveKey, newId, SESSION_TOKENS, Settings } from '#platform';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { Account, type User } from '../store/account.entity.js';
import { Session } from '../store/session.entity.js';

async function openPayerOf(db: EntityManager, user: User): Promise<Account> {
  const account = await db.findOneByOrFail(Account, { id: user.accountId });
  const payer = await db.findOneByOrFail(Account, { id: account.parentId ?? account.id });
  if (account.disabled || payer.disabled) {
    throw new ApiError('FORBIDDEN', 'This account is disabled. Ask the operator.');
  }
  if (account.suspended) {
    throw new ApiError('FORBIDDEN', 'This account is suspended. Ask your provider.');
  }
  return payer;
}

@Injectable()
export class SessionIssuer {
  private readonly key: KeyObject;
  private readonly tokenSeconds: number;
  private readonly lifetimeMs: number;

  constructor(settings: Settings, signIn: SignInSettings) {
    this.key = deriveKey(settings, SESSION_TOKENS);
    this.tokenSeconds = settings.values.BARTIZAN_TOKEN_SECONDS;
    this.lifetimeMs = signIn.values.BARTIZAN_SESSION_HOURS * HOUR_MS;
  }

  /** Signs in a user who has proved who they are. */
  async open(
    db: EntityManager,
    user: User,
    { address, userAgent }: Origin,
    providerTokens: Buffer | null = null,
  ): Promise<LoginResult> {
    const id = newId('ses');
    await db.insert(Session, {
      id,
      userId: user.id,
      method: providerTokens ? 'sso' : 'password',
      createdAt: new Date(),
      expiresAt: new Date(Date.now() + this.tokenSeconds * 1000),
      address,
      userAgent,
      providerTokens,
    });
    return this.tokenFor(db, user, id, this.tokenSeconds);
  }

  /** A new token for the same session, which lasts no longer than a session may. */
  async renew(db: EntityManager, user: User, session: Session): Promise<LoginResult> {
    const end = Math.max(
      session.createdAt.getTime() + this.lifetimeMs,
      session.expiresAt.getTime(),
    );
    const seconds = Math.min(this.tokenSeconds, Math.floor((end - Date.now()) / 1000));
    const expiresAt = new Date(Date.now() + seconds * 1000);
    const isOpen = seconds > 0 && (await db.update(Session, session.id, { expiresAt })).affected;
    if (!isOpen) throw new ApiError('AUTH_REQUIRED', 'The session has ended. Sign in again.');
    return this.tokenFor(db, user, session.id, seconds);
  }

  private async tokenFor(
    db: EntityManager,
    user: User,
    sid: string,
    seconds: number,
  ): Promise<LoginResult> {
    const { tier } = await openPayerOf(db, user);
    const claims = { subject: user.id, issuer: TOKEN_ISSUER, expiresIn: seconds };
    return {
      token: jwt.sign({ sid }, this.key, { algorithm: 'HS256', ...claims }),
      expires_in: seconds,
      user: { id: user.id, email: user.email, tier, account_id: user.accountId },
    };
  }
}
