import { Injectable } from '@nestjs/common';
import { DecryptionFailed, type EncryptedColumn, ColumnCipher, Settings } from '#platform';
import { overlapEnd, type StoredWebhook } from './webhook.entity.js';

const table = 'orchestrator.webhooks';
export const WEBHOOK_URLS: EncryptedColumn = {
  table,
  column: 'sealed_url',
  purpose: 'webhook urls',
};
export const WEBHOOK_SECRETS: EncryptedColumn = {
  table,
  column: 'sealed_secrets',
  purpose: 'webhook secrets',
};

/** URL and secrets are sealed apart, so that each can be set again after BARTIZAN_SECRET changes. */
@Injectable()
export class WebhookVault {
  private readonly urls: ColumnCipher<string>;
  private readonly secrets: ColumnCipher<string[]>;

  constructor(settings: Settings) {
    this.urls = new ColumnCipher(settings, WEBHOOK_URLS);
    this.secrets = new ColumnCipher(settings, WEBHOOK_SECRETS);
  }

  urlColumns(id: string, url: URL): Pick<StoredWebhook, 'origin' | 'sealedUrl'> {
    return { origin: url.origin, sealedUrl: this.urls.encrypt(url.href, id) };
  }

  sealSecrets(id: string, secrets: string[]): Buffer {
    return this.secrets.encrypt(secrets, id);
  }

  urlOf({ id, sealedUrl }: StoredWebhook): URL {
    return new URL(this.urls.open(sealedUrl, id));
  }

  /** Those that sign now, the newest first. */
  secretsOf(webhook: StoredWebhook): string[] {
    const secrets = this.secrets.open(webhook.sealedSecrets, webhook.id);
    return overlapEnd(webhook) ? secrets : secrets.slice(0, 1);
  }

  /** Null if it cannot be decrypted. */
  currentSecretOf(webhook: StoredWebhook): string | null {
    try {
      return this.secretsOf(webhook)[0] ?? null;
    } catch (error) {
      if (error instanceof DecryptionFailed) return null;
      throw error;
    }
  }
}
