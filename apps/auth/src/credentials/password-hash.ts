import { hash, verify } from '@node-rs/argon2';
import { randomBase62 } from '#platform';

/** OWASP's minimum for Argon2id, which is this library's default algorithm. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

let decoy: Promise<string> | undefined;

/** Keyboards differ in how they compose an accented letter. */
function normalised(password: string): string {
  return password.toWellFormed().normalize('NFKC');
}

export function hashPassword(password: string): Promise<string> {
  return hash(normalised(password), COST);
}

/** With no stored hash it does the same work, so that timing does not tell who has an account. */
export async function isPassword(password: string, stored: string | undefined): Promise<boolean> {
  decoy ??= hashPassword(randomBase62(32));
  return verify(stored ?? (await decoy), normalised(password));
}
