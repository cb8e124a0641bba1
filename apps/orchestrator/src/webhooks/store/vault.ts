import { Injectable } from '@nestjs/common';
import { BrokenSeal, type SealedColumn, Sealer, Settings } from '#platform';
import { overlapEnd, type StoredWebhook } from './webhook.entity.js';

const table = 'orchestrator.webhooks';
export const WEBHOOK_URLS: SealedColumn = { table, column: 'sealed_url', purpose: 'webhook urls' };
export const WEBHOOK_SECRETS: SealedColumn = {
  table,
  column: 'sealed_secrets',
  purpose: 'webhook secrets',
};

/** URL and secrets are sealed apart, so that each can be set again after BARTIZAN_SECRET changes. */
@Injectable()
export class WebhookVault {
  private readonly urls: Sealer<string>;
  private readonly secrets: Sealer<string[]>;

  constructor(settings: Settings) {
    this.urls = new Sealer(settings, WEBHOOK_URLS);
    this.secrets = new Sealer(settings, WEBHOOK_SECRETS);
  }

  urlColumns(id: string, url: URL): Pick<StoredWebhook, 'origin' | 'sealedUrl'> {
    return { origin: url.origin, sealedUrl: this.urls.seal(url.href, id) };
  }

  sealSecrets(id: string, secrets: string[]): Buffer {
    return this.secrets.seal(secrets, id);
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
      if (error instanceof BrokenSeal) return null;
      throw error;
    }
  }
}
