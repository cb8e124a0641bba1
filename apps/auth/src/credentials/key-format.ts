import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { KEY_PREFIX } from '#contracts';
import { BASE62, randomBase62 } from '#platform';

const RANDOM_LENGTH = 40;
const CHECKSUM_LENGTH = 6;
const SHOWN_LENGTH = KEY_PREFIX.length + 8;

/** CRC-32 in base 62. It lets a secret scanner, and us, tell a key from a typo without a lookup. */
function checksum(body: string): string {
  let rest = crc32(body);
  let digits = '';
  while (digits.length < CHECKSUM_LENGTH) {
    digits = BASE62.charAt(rest % BASE62.length) + digits;
    rest = Math.floor(rest / BASE62.length);
  }
  return digits;
}

export function generateKey(): string {
  const body = KEY_PREFIX + randomBase62(RANDOM_LENGTH);
  return body + checksum(body);
}

export function isWellFormedKey(key: string): boolean {
  return checksum(key.slice(0, -CHECKSUM_LENGTH)) === key.slice(-CHECKSUM_LENGTH);
}

export function prefixOf(key: string): string {
  return key.slice(0, SHOWN_LENGTH);
}

/** A key is too random to guess, so a fast hash is enough. */
export function hashKey(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}
