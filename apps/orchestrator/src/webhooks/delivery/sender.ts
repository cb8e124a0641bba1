import { unescape } from 'node:querystring';
import { Injectable } from '@nestjs/common';
import { shorten, storableText } from '#contracts';
import {
  retryAfterMs,
  DecryptionFailed,
  Egress,
  EgressError,
  type EgressResponse,
} from '#platform';
import { bodyOf } from '../formats/formats.js';
import type { Outgoing } from '../store/delivery-table.js';
import { WebhookVault } from '../store/vault.js';
import type { StoredWebhook } from '../store/webhook.entity.js';
import { WebhookSettings } from './settings.js';
import { signedHeaders } from './signature.js';

const MAX_ANSWER_BYTES = 64 * 1024;
const QUOTED_CHARACTERS = 200;

export interface Answer {
  statusCode: number | null;
  /** Null for a success. */
  error: string | null;
  /** From the receiver's Retry-After header. */
  pauseMs: number;
}

/** Makes one attempt. */
@Injectable()
export class Sender {
  constructor(
    private readonly egress: Egress,
    private readonly vault: WebhookVault,
    private readonly settings: WebhookSettings,
  ) {}

  /** One request, which bears the id of its first delivery. */
  async send(
    webhook: StoredWebhook,
    deliveries: Outgoing[],
    signal?: AbortSignal,
  ): Promise<Answer> {
    try {
      return await answerIn(await this.post(webhook, deliveries, signal));
    } catch (error) {
      return { statusCode: null, error: reasonFor(error), pauseMs: 0 };
    }
  }

  private post(
    webhook: StoredWebhook,
    deliveries: Outgoing[],
    signal?: AbortSignal,
  ): Promise<EgressResponse> {
    const url = this.vault.urlOf(webhook);
    const body = bodyOf(
      deliveries.map(({ event }) => event),
      webhook.format,
    );
    const { id } = deliveries[0] as Outgoing;
    return this.egress.request({
      purpose: 'webhook',
      method: 'POST',
      url: url.origin + url.pathname + url.search,
      headers: {
        'content-type': 'application/json',
        ...basicAuthorization(url),
        ...signedHeaders(id, body, this.vault.secretsOf(webhook)),
      },
      body,
      timeoutMs: this.settings.timeoutMs,
      maxBytes: MAX_ANSWER_BYTES,
      signal,
    });
  }
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = `${unescape(username)}:${unescape(password)}`;
  return { authorization: `Basic ${Buffer.from(pair).toString('base64')}` };
}

/** The status alone decides. The body is read so that the connection can be used again. */
async function answerIn(response: EgressResponse): Promise<Answer> {
  const { status: statusCode, headers } = response;
  const text = await response.text().catch(() => '');
  if (statusCode >= 200 && statusCode < 300) return { statusCode, error: null, pauseMs: 0 };
  const said =
    statusCode >= 300 && statusCode < 400
      ? 'Redirects are not followed.'
      : shorten(storableText(text).replace(/\s+/g, ' ').trim(), QUOTED_CHARACTERS);
  const error = `The receiver answered ${statusCode}. ${said}`.trim();
  return { statusCode, error, pauseMs: retryAfterMs(headers['retry-after']) };
}

function reasonFor(error: unknown): string {
  if (error instanceof EgressError) return storableText(error.message);
  if (!(error instanceof DecryptionFailed)) throw error;
  return `The webhook cannot be decrypted. ${error.message} Set its URL again and rotate its secret.`;
}
