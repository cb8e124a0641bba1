import type { Maker, Webhook, WebhookAttempt, WebhookDelivery } from '#contracts';
import { describeEvent } from './formats/describe.js';
import type { Delivery, DeliveryAttempt } from './store/delivery.entity.js';
import { overlapEnd, type StoredWebhook } from './store/webhook.entity.js';

export function webhookView(webhook: StoredWebhook, makers: Record<string, Maker>): Webhook {
  const { id, name, origin, format, events, filters, enabled } = webhook;
  return {
    id,
    name,
    origin,
    format,
    events,
    filters,
    enabled,
    disabled_reason: webhook.disabledReason,
    old_secret_expires_at: overlapEnd(webhook)?.toISOString() ?? null,
    last_attempt_at: webhook.lastAttemptAt?.toISOString() ?? null,
    last_error: webhook.lastError,
    created_by: makers[webhook.createdBy ?? ''] ?? null,
    created_at: webhook.createdAt.toISOString(),
    updated_at: webhook.updatedAt.toISOString(),
  };
}

export function deliveryView(delivery: Delivery, totals: Map<string, number>): WebhookDelivery {
  const { id, type, event, status, attempts } = delivery;
  return {
    id,
    type,
    summary: describeEvent(event).title,
    status,
    attempts,
    total_attempts: totals.get(id) ?? 0,
    next_attempt_at: delivery.nextAttemptAt?.toISOString() ?? null,
    created_at: delivery.createdAt.toISOString(),
  };
}

export function attemptView(
  attempt: Omit<DeliveryAttempt, 'position' | 'webhookId'>,
): WebhookAttempt {
  return {
    delivery_id: attempt.deliveryId,
    type: attempt.type,
    attempted_at: attempt.attemptedAt.toISOString(),
    succeeded: attempt.error === null,
    status_code: attempt.statusCode,
    error: attempt.error,
    duration_ms: attempt.durationMs,
  };
}
