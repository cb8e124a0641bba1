import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import type { ProtectedValues } from '#contracts';
import { ColumnCipher, DecryptionFailed, type EncryptedColumn, Settings } from '#platform';
import { SealedValues } from './engagement.entity.js';

export const PROTECTED_VALUES: EncryptedColumn = {
  table: 'redteam.protected_values',
  column: 'sealed',
  purpose: 'engagement values',
};

/** An engagement keeps its own copy, as its asset may be edited while it runs. */
@Injectable()
export class Vault {
  private readonly cipher: ColumnCipher<ProtectedValues>;

  constructor(
    private readonly db: EntityManager,
    settings: Settings,
  ) {
    this.cipher = new ColumnCipher(settings, PROTECTED_VALUES);
  }

  async store(db: EntityManager, id: string, values: ProtectedValues): Promise<void> {
    if (Object.keys(values).length === 0) return;
    await db.insert(SealedValues, { id, sealed: this.cipher.encrypt(values, id) });
  }

  /** Throws what `failure` makes of the message, if the values cannot be decrypted. */
  async open(id: string, failure: (message: string) => Error): Promise<ProtectedValues> {
    const row = await this.db.findOneBy(SealedValues, { id });
    try {
      return row ? this.cipher.open(row.sealed, id) : {};
    } catch (error) {
      if (!(error instanceof DecryptionFailed)) throw error;
      throw failure(`The engagement cannot be decrypted. ${error.message} Start a new one.`);
    }
  }
}
