import { z } from 'zod';
import {
  defineMessage,
  Field,
  MINUTE_MS,
  oneOf,
  PageQuery,
  text,
  timestamp,
} from '../core/index.js';
import { intelList, intelReply } from '../intel/reply.js';
import { EVENT_TYPES, WebhookEvent } from './events.js';
import type { WebhookRef } from './webhooks.js';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed', 'cancelled'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

const type = z.enum([...EVENT_TYPES, 'webhook.test']);

export const WebhookDelivery = z.object({
  id: z.string().describe('The `webhook-id` header of every attempt, replays too.'),
  type,
  summary: z.string(),
  status: z.enum(DELIVERY_STATUSES),
  attempts: z.int().describe('Since it was made, or last replayed.'),
  total_attempts: z.int(),
  next_attempt_at: z.iso.datetime().nullable(),
  created_at: z.iso.datetime(),
});
export type WebhookDelivery = z.infer<typeof WebhookDelivery>;

export const WebhookAttempt = z.object({
  delivery_id: z.string(),
  type,
  attempted_at: z.iso.datetime(),
  succeeded: z.boolean(),
  status_code: z.int().nullable().describe('Null when the receiver gave no answer.'),
  error: z.string().nullable(),
  duration_ms: z.int(),
});
export type WebhookAttempt = z.infer<typeof WebhookAttempt>;

export const DeliveryListReply = intelReply(intelList(WebhookDelivery));
export type DeliveryListReply = z.infer<typeof DeliveryListReply>;

export const DeliveryReply = intelReply(WebhookDelivery.extend({ event: WebhookEvent }));
export type DeliveryReply = z.infer<typeof DeliveryReply>;

export const WebhookAttemptListReply = intelReply(intelList(WebhookAttempt));
export type WebhookAttemptListReply = z.infer<typeof WebhookAttemptListReply>;

export const WebhookAttemptReply = intelReply(WebhookAttempt);
export type WebhookAttemptReply = z.infer<typeof WebhookAttemptReply>;

export const ReplayedReply = intelReply(z.object({ replayed: z.int() }));
export type ReplayedReply = z.infer<typeof ReplayedReply>;

export class DeliveryQuery extends PageQuery {
  @Field(oneOf(DELIVERY_STATUSES), { optional: true })
  status?: DeliveryStatus;
}

export class WebhookAttemptQuery extends PageQuery {
  @Field(text({ max: 100 }), { optional: true })
  delivery_id?: string;
}

export class ReplayInput {
  @Field(timestamp(), { optional: true, description: 'Only those made at or after this.' })
  since?: string;
}

export type DeliveryRef = WebhookRef & { deliveryId: string };

const read = { read: true };

export const listDeliveries = defineMessage<
  WebhookRef & { query: DeliveryQuery },
  DeliveryListReply
>('orchestrator', 'webhook-deliveries', read);

export const getDelivery = defineMessage<DeliveryRef, DeliveryReply>(
  'orchestrator',
  'webhook-delivery',
  read,
);

export const listWebhookAttempts = defineMessage<
  WebhookRef & { query: WebhookAttemptQuery },
  WebhookAttemptListReply
>('orchestrator', 'webhook-attempts', read);

export const testWebhook = defineMessage<WebhookRef, WebhookAttemptReply>(
  'orchestrator',
  'test-webhook',
  { timeoutMs: MINUTE_MS },
);

export const replayDelivery = defineMessage<DeliveryRef, DeliveryReply>(
  'orchestrator',
  'replay-delivery',
);

export const replayMissed = defineMessage<WebhookRef & { input: ReplayInput }, ReplayedReply>(
  'orchestrator',
  'replay-missed',
  { timeoutMs: MINUTE_MS },
);
