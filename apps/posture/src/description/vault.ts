import { Injectable } from '@nestjs/common';
import { inspectUrl, maskSecrets } from '#agent-analysis';
import { ApiError, storableText } from '#contracts';
import { BrokenSeal, type SealedColumn, Sealer, Settings } from '#platform';
import type { Asset } from '../store/asset.entity.js';
import { connectionView } from './connection.js';
import { type Description, type PrivateParts, publicParts } from './description.js';

export const ASSET_SECRETS: SealedColumn = {
  table: 'posture.assets',
  column: 'sealed',
  purpose: 'asset secrets',
};

@Injectable()
export class Vault {
  private readonly sealer: Sealer<PrivateParts>;

  constructor(settings: Settings) {
    this.sealer = new Sealer(settings, ASSET_SECRETS);
  }

  /** The columns that hold these parts. */
  store(id: string, parts: PrivateParts): Pick<Asset, 'sealed' | 'maskedEndpoint' | 'outline'> {
    return {
      sealed: this.sealer.seal(parts, id),
      maskedEndpoint: inspectUrl(parts.endpoint).masked,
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
      return this.sealer.open(sealed, id);
    } catch (error) {
      if (!(error instanceof BrokenSeal)) throw error;
      throw new ApiError(
        'CONFLICT',
        `This asset cannot be decrypted. ${error.message} Restore it, or register the asset again.`,
      );
    }
  }
}
