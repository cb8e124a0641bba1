import { z } from 'zod';
import { LEVELS } from '#scoring';
import { Maker } from '../auth/team.js';
import { type AccountCaller, defineMessage } from '../core/index.js';
import { INDICATOR_TYPES } from '../intel/indicators.js';
import { intelList, intelReply } from '../intel/reply.js';
import { ALERT_REASONS, EVENT_TYPES } from './events.js';
import {
  type NewWebhookInput,
  type SecretRotationInput,
  WEBHOOK_FORMATS,
  type WebhookChanges,
} from './webhook-inputs.js';

const names = z.array(z.string());

export const Webhook = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string().describe('Of its URL. The rest is not shown, as it can be a secret.'),
  format: z.enum(WEBHOOK_FORMATS),
  events: z.array(z.enum(EVENT_TYPES)),
  filters: z
    .object({
      min_level: z.enum(LEVELS),
      kev_only: z.boolean(),
      reasons: z.array(z.enum(ALERT_REASONS)),
      watchlist_ids: names,
      asset_ids: names,
      indicator_types: z.array(z.enum(INDICATOR_TYPES)),
      min_confidence: z.int(),
      groups: names,
      sectors: names,
      countries: names,
    })
    .partial(),
  enabled: z.boolean(),
  disabled_reason: z
    .string()
    .nullable()
    .describe("Set when its receiver or a member's removal ended it."),
  old_secret_expires_at: z.iso.datetime().nullable().describe('Set while two secrets sign.'),
  last_attempt_at: z.iso.datetime().nullable(),
  last_error: z.string().nullable().describe('Null when the last attempt succeeded.'),
  created_by: Maker.nullable().describe('Null for a webhook made with release 0.3.0.'),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type Webhook = z.infer<typeof Webhook>;

export const WebhookReply = intelReply(Webhook);
export type WebhookReply = z.infer<typeof WebhookReply>;

export const WebhookSecretReply = intelReply(
  Webhook.extend({ secret: z.string().describe('Starts with `whsec_`. It is shown only here.') }),
);
export type WebhookSecretReply = z.infer<typeof WebhookSecretReply>;

export const WebhookListReply = intelReply(intelList(Webhook));
export type WebhookListReply = z.infer<typeof WebhookListReply>;

export interface WebhookRef {
  caller: AccountCaller;
  id: string;
}

export const listWebhooks = defineMessage<{ caller: AccountCaller }, WebhookListReply>(
  'orchestrator',
  'webhooks',
  { read: true },
);

export const getWebhook = defineMessage<WebhookRef, WebhookReply>('orchestrator', 'webhook', {
  read: true,
});

export const createWebhook = defineMessage<
  { caller: AccountCaller; input: NewWebhookInput },
  WebhookSecretReply
>('orchestrator', 'create-webhook');

export const changeWebhook = defineMessage<WebhookRef & { input: WebhookChanges }, WebhookReply>(
  'orchestrator',
  'change-webhook',
);

export const deleteWebhook = defineMessage<WebhookRef, WebhookReply>(
  'orchestrator',
  'delete-webhook',
);

export const rotateWebhookSecret = defineMessage<
  WebhookRef & { input: SecretRotationInput },
  WebhookSecretReply
>('orchestrator', 'rotate-webhook-secret');

/** Pauses the webhooks of a member who has been removed, and says how many. */
export const pauseWebhooksOf = defineMessage<{ userId: string }, number>(
  'orchestrator',
  'pause-webhooks-of',
);
