import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Secret, TOTP } from 'otpauth';
import { EntityManager } from 'typeorm';
import { ApiError, HOUR_MS, type Origin, type TotpSetup } from '#contracts';
import { ColumnCipher, DecryptionFailed, Settings } from '#platform';
import type { User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { TOTP_SECRETS, TotpFactor } from '../store/totp-factor.entity.js';
import { hashKey } from './key-format.js';

const RECOVERY_CODES = 10;

/** From the fifth wrong code in a row, each doubles the pause, up to an hour. */
const FREE_FAILURES = 5;
const FIRST_PAUSE_MS = 30_000;

/** Apps show a code in groups, and people type it so. */
function plain(code: string): string {
  return code.replace(/[\s-]/g, '').toUpperCase();
}

function pauseAfter(failures: number): Date | null {
  if (failures < FREE_FAILURES) return null;
  const pause = Math.min(FIRST_PAUSE_MS * 2 ** (failures - FREE_FAILURES), HOUR_MS);
  return new Date(Date.now() + pause);
}

function assertNotPaused({ pausedUntil }: TotpFactor): void {
  const seconds = Math.ceil(((pausedUntil?.getTime() ?? 0) - Date.now()) / 1000);
  if (seconds <= 0) return;
  const message = `Too many wrong codes. Retry in ${seconds} s.`;
  throw new ApiError('RATE_LIMITED', message, { retryAfterSeconds: seconds });
}

/** Its state is in the user's row, so that all gateways and replicas count together. */
@Injectable()
export class SecondFactor {
  private readonly cipher: ColumnCipher<string>;

  constructor(
    private readonly db: EntityManager,
    settings: Settings,
  ) {
    this.cipher = new ColumnCipher(settings, TOTP_SECRETS);
  }

  async create(db: EntityManager, { id, email }: User): Promise<TotpSetup> {
    const secret = new Secret({ size: 20 });
    const sealed = this.cipher.encrypt(secret.base32, id);
    const unused = { lastStep: 0, recoveryHashes: [], failures: 0, pausedUntil: null };
    await db.upsert(TotpFactor, { id, sealed, ...unused }, ['id']);
    const uri = new TOTP({ issuer: 'Bartizan', label: email, secret }).toString();
    return { secret: secret.base32, uri };
  }

  /** Each has 80 random bits, so a fast hash is enough. */
  async newRecoveryCodes(db: EntityManager, userId: string): Promise<string[]> {
    const codes = Array.from({ length: RECOVERY_CODES }, () =>
      randomBytes(10)
        .toString('hex')
        .replace(/(.{5})(?!$)/g, '$1-'),
    );
    await db.update(TotpFactor, userId, { recoveryHashes: codes.map(plain).map(hashKey) });
    return codes;
  }

  /** For a sign-in whose password is right. */
  async require(origin: Origin, user: User, code: string | undefined): Promise<void> {
    if (!user.hasTotp) return;
    if (code) return this.spend(origin, user, code);
    throw new ApiError(
      'TOTP_REQUIRED',
      'Give a code from your authenticator app, or a recovery code.',
    );
  }

  /** Uses the code up, or throws. Never call it in a transaction: a failure must stay counted. */
  async spend(origin: Origin, user: User, code: string): Promise<void> {
    const isRight = await this.db.transaction(async (db) => {
      const lock = { mode: 'for_no_key_update' } as const;
      const factor = await db.findOne(TotpFactor, { where: { id: user.id }, lock });
      if (!factor) throw new ApiError('CONFLICT', 'No second factor is set up.');
      assertNotPaused(factor);
      const spent = this.spentBy(factor, plain(code));
      const failures = spent ? 0 : factor.failures + 1;
      await db.update(TotpFactor, user.id, {
        ...spent,
        failures,
        pausedUntil: pauseAfter(failures),
      });
      await logUse(db, origin, user, spent);
      return spent !== null;
    });
    if (!isRight) throw new ApiError('INVALID_CREDENTIALS', 'The code is wrong, or has been used.');
  }

  /** What using the code changes, or null if it does not work. */
  private spentBy(factor: TotpFactor, code: string): Partial<TotpFactor> | null {
    const recoveryHashes = factor.recoveryHashes.filter((hash) => hash !== hashKey(code));
    if (recoveryHashes.length < factor.recoveryHashes.length) return { recoveryHashes };
    if (!/^\d{6}$/.test(code)) return null;
    const timestamp = Date.now();
    const secret = Secret.fromBase32(this.secretOf(factor));
    const drift = TOTP.validate({ token: code, secret, timestamp, window: 1 });
    const step = drift === null ? 0 : TOTP.counter({ timestamp }) + drift;
    return step > factor.lastStep ? { lastStep: step } : null;
  }

  private secretOf({ id, sealed }: TotpFactor): string {
    try {
      return this.cipher.open(sealed, id);
    } catch (error) {
      if (!(error instanceof DecryptionFailed)) throw error;
      throw new ApiError('FORBIDDEN', "The server's secret has changed. Use a recovery code.");
    }
  }
}

async function logUse(
  db: EntityManager,
  origin: Origin,
  user: User,
  spent: Partial<TotpFactor> | null,
): Promise<void> {
  const left = spent?.recoveryHashes?.length;
  if (spent && left === undefined) return;
  await audit(db, byUser(origin, user), {
    ...aboutUser(user),
    ...(spent
      ? { action: 'totp.recovered', summary: `${user.email} used a recovery code. Left: ${left}.` }
      : {
          action: 'totp.refused',
          outcome: 'refused',
          summary: `A wrong code was given for ${user.email}.`,
        }),
  });
}
