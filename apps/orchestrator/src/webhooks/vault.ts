import { Injectable } from '@nestjs/common';
import { BrokenSeal, Sealer, Settings } from '#platform';
import { overlapEnd, type StoredWebhook } from './webhook.entity.js';

/** URL and secrets are sealed apart, so that each can be set again after BARTIZAN_SECRET changes. */
@Injectable()
export class WebhookVault {
  private readonly urls: Sealer<string>;
  private readonly secrets: Sealer<string[]>;

  constructor(settings: Settings) {
    this.urls = new Sealer(settings, 'webhook urls');
    this.secrets = new Sealer(settings, 'webhook secrets');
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
