import { createCipheriv, createDecipheriv, type KeyObject, randomBytes } from 'node:crypto';
import type { EncryptedColumn } from '../database/database.js';
import type { Settings } from '../settings/settings.js';
import { acceptedKeys, deriveKey } from './secret.js';

const CIPHER = 'aes-256-gcm';
const FORMAT = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export class DecryptionFailed extends Error {}

/**
 * Encrypts JSON values for storage, as a format byte, a nonce, a tag and the ciphertext. A value
 * opens only for the `owner` that it was sealed for, so it cannot be copied to another row.
 */
export class ColumnCipher<Value> {
  private readonly key: KeyObject;
  private readonly accepted: KeyObject[];

  constructor(settings: Settings, { purpose }: EncryptedColumn) {
    this.key = deriveKey(settings, purpose);
    this.accepted = acceptedKeys(settings, purpose);
  }

  encrypt(value: Value, owner: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return Buffer.concat([Buffer.of(FORMAT), nonce, cipher.getAuthTag(), body]);
  }

  open(sealed: Buffer, owner: string): Value {
    for (const key of this.accepted) {
      const json = decrypt(key, sealed, owner);
      if (json !== null) return JSON.parse(json) as Value;
    }
    throw new DecryptionFailed('It was stored under another BARTIZAN_SECRET, or has been altered.');
  }
}

function decrypt(key: KeyObject, sealed: Buffer, owner: string): string | null {
  if (sealed[0] !== FORMAT) return null;
  const tagAt = 1 + NONCE_BYTES;
  const bodyAt = tagAt + TAG_BYTES;
  try {
    const nonce = sealed.subarray(1, tagAt);
    const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(sealed.subarray(tagAt, bodyAt));
    return Buffer.concat([decipher.update(sealed.subarray(bodyAt)), decipher.final()]).toString();
  } catch {
    return null;
  }
}
