import { Injectable } from '@nestjs/common';
import { maskSecrets } from '#agent-analysis';
import { ApiError, connectionView, storableText } from '#contracts';
import { DecryptionFailed, type EncryptedColumn, ColumnCipher, Settings } from '#platform';
import type { Asset } from '../store/asset.entity.js';
import { type Description, type PrivateParts, publicParts, maskedEndpoint } from './description.js';

export const ASSET_SECRETS: EncryptedColumn = {
  table: 'posture.assets',
  column: 'sealed',
  purpose: 'asset secrets',
};

@Injectable()
export class Vault {
  private readonly cipher: ColumnCipher<PrivateParts>;

  constructor(settings: Settings) {
    this.cipher = new ColumnCipher(settings, ASSET_SECRETS);
  }

  /** The columns that hold these parts. */
  store(id: string, parts: PrivateParts): Pick<Asset, 'sealed' | 'maskedEndpoint' | 'outline'> {
    return {
      sealed: this.cipher.encrypt(parts, id),
      maskedEndpoint: maskedEndpoint(parts.endpoint),
      outline: {
        connection: connectionView(parts.connection),
        toolNames: (parts.tools ?? []).map(({ name }) => storableText(maskSecrets(name))),
        hasSystemPrompt: parts.systemPrompt !== null,
      },
    };
  }

  describe(asset: Asset): Description {
    return { ...publicParts(asset), ...this.open(asset) };
  }

  open({ id, sealed }: Pick<Asset, 'id' | 'sealed'>): PrivateParts {
    try {
      return this.cipher.open(sealed, id);
    } catch (error) {
      if (!(error instanceof DecryptionFailed)) throw error;
      throw new ApiError(
        'CONFLICT',
        `This asset cannot be decrypted. ${error.message} Restore it, or register the asset again.`,
      );
    }
  }
}
