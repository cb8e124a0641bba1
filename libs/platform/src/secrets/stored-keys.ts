import { createSecretKey, type KeyObject } from 'node:crypto';
import { Column, Entity, type EntityManager, PrimaryColumn, type QueryRunner } from 'typeorm';
import type { EncryptedColumn } from '../database/database.js';
import { ForwardMigration } from '../database/forward-migration.js';
import type { Log } from '../logging/log.js';
import type { Settings } from '../settings/settings.js';
import { DecryptionFailed, ColumnCipher } from './column-cipher.js';
import { deriveKey } from './secret.js';

@Entity({ schema: 'platform', name: 'lasting_keys' })
export class PersistentKey {
  /** Its purpose. */
  @PrimaryColumn('text')
  id!: string;

  @Column('bytea')
  sealed!: Buffer;
}

export class CreateLastingKeys1798000013000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE TABLE platform.lasting_keys (id text PRIMARY KEY, sealed bytea NOT NULL)',
    );
  }
}

export const LASTING_KEYS: EncryptedColumn = {
  table: 'platform.lasting_keys',
  column: 'sealed',
  purpose: 'lasting keys',
};

/**
 * A key for tokens that users put outside Bartizan, such as in DNS. It is derived once and then
 * stored, so that those tokens stay the same when the secret is rotated.
 */
export async function persistentKey(
  db: EntityManager,
  settings: Settings,
  id: string,
): Promise<KeyObject> {
  const cipher = new ColumnCipher<string>(settings, LASTING_KEYS);
  const derived = deriveKey(settings, id);
  const sealed = cipher.encrypt(derived.export().toString('hex'), id);
  await db
    .createQueryBuilder()
    .insert()
    .into(PersistentKey)
    .values({ id, sealed })
    .orIgnore()
    .execute();
  const stored = await db.findOneByOrFail(PersistentKey, { id });
  try {
    return createSecretKey(cipher.open(stored.sealed, id), 'hex');
  } catch (error) {
    // The secret was replaced without a rotation. The row stays, in case that was a mistake.
    if (error instanceof DecryptionFailed) return derived;
    throw error;
  }
}

/** Only logs, because the operator may have replaced a lost secret on purpose. */
export async function warnOfWrongSecret(
  db: EntityManager,
  settings: Settings,
  log: Log,
): Promise<void> {
  const cipher = new ColumnCipher<string>(settings, LASTING_KEYS);
  try {
    for (const { id, sealed } of await db.find(PersistentKey)) cipher.open(sealed, id);
  } catch (error) {
    if (!(error instanceof DecryptionFailed)) throw error;
    log.error(
      "This database was encrypted under another BARTIZAN_SECRET. Assets' credentials and " +
        "webhooks' URLs from before the change cannot be read until that secret is set again.",
    );
  }
}
