import { createHmac, type KeyObject, randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { hash } from '@node-rs/argon2';
import { EntityManager } from 'typeorm';
import { ApiError, type Origin } from '#contracts';
import { deriveKey, Settings } from '#platform';
import type { User } from '../store/account.entity.js';
import { aboutUser, audit, byUser } from '../store/audit.js';
import { assertUncommon } from './common-passwords.js';

/** OWASP's minimum for Argon2id, which is this library's default algorithm. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

const SALT_BYTES = 16;

/** Keyboards differ in how they compose an accented letter. */
function normalised(password: string): string {
  return password.toWellFormed().normalize('NFKC');
}

/** A stored hash is `$argon2id$version$cost$salt$digest`. Empty for a user with no password. */
function saltOf({ passwordHash }: User): string {
  return passwordHash.split('$')[4] ?? '';
}

function isSame(a: string, b: string): boolean {
  return a.length === b.length && timingSafeEqual(Buffer.from(a), Buffer.from(b));
}

@Injectable()
export class Passwords {
  private readonly saltKey: KeyObject;

  constructor(
    private readonly db: EntityManager,
    settings: Settings,
  ) {
    this.saltKey = deriveKey(settings, 'password salts');
  }

  /**
   * Refuses a common password, naming `field`. Users who share an address share a salt, so that a
   * sign-in costs one hash however many accounts have invited the address.
   */
  async hashNew(email: string, password: string, field = 'password'): Promise<string> {
    await assertUncommon(field, normalised(password), email);
    const salt = createHmac('sha256', this.saltKey).update(email).digest().subarray(0, SALT_BYTES);
    return hash(normalised(password), { ...COST, salt });
  }

  /** With no users it does the same work, so that timing does not tell who has an account. */
  async matching(users: User[], password: string): Promise<User[]> {
    const salts = new Set(users.map(saltOf).filter(Boolean));
    if (salts.size === 0) salts.add(randomBytes(SALT_BYTES).toString('base64'));
    const hashes: string[] = [];
    for (const salt of salts) {
      hashes.push(await hash(normalised(password), { ...COST, salt: Buffer.from(salt, 'base64') }));
    }
    return users.filter(({ passwordHash }) => hashes.some((each) => isSame(each, passwordHash)));
  }

  /** For a step that asks a known user for their password. `purpose` ends the log's sentence. */
  async confirm(origin: Origin, user: User, password: string, purpose: string): Promise<void> {
    if ((await this.matching([user], password)).length > 0) return;
    await audit(this.db, byUser(origin, user), {
      ...aboutUser(user),
      action: 'password.refused',
      outcome: 'refused',
      summary: `A wrong password was given for ${user.email}, to ${purpose}.`,
    });
    throw new ApiError('INVALID_CREDENTIALS', 'The current password is wrong.');
  }
}
