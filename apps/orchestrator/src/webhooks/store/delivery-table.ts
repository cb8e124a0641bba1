import { type EntityManager, IsNull, Not } from 'typeorm';
import { queryRows } from '#platform';
import { Delivery, type DeliveryAttempt } from './delivery.entity.js';

export type Outgoing = Pick<Delivery, 'id' | 'event'>;
export type Due = Outgoing & Pick<Delivery, 'attempts'>;

/** An attempt, and how it leaves its delivery. */
export type Attempted = Omit<DeliveryAttempt, 'position' | 'webhookId'> &
  Pick<Delivery, 'status' | 'nextAttemptAt'>;

// The lock keeps the webhook from being deleted meanwhile. If it is gone, nothing is added.
const ADD = `
  INSERT INTO orchestrator.deliveries
    (id, webhook_id, type, event, status, attempts, next_attempt_at, created_at)
  SELECT given.id, webhook.id, event->>'type', event, 'pending', 0, $3, $4
  FROM (SELECT id FROM orchestrator.webhooks WHERE id = $1 FOR KEY SHARE) webhook,
    json_to_recordset($2) AS given(id text, event json)
  ON CONFLICT DO NOTHING`;

export async function addDeliveries(
  db: EntityManager,
  webhookId: string,
  deliveries: Outgoing[],
  dueAt: Date | null = new Date(),
): Promise<void> {
  await queryRows(db, ADD, [webhookId, JSON.stringify(deliveries), dueAt, new Date()]);
}

export function dueDeliveries(db: EntityManager, webhookId: string, limit: number): Promise<Due[]> {
  const sql = `
    SELECT id, event, attempts FROM orchestrator.deliveries
    WHERE webhook_id = $1 AND next_attempt_at <= $2 ORDER BY next_attempt_at, position LIMIT $3`;
  return queryRows(db, sql, [webhookId, new Date(), limit]);
}

// A delivery that was cancelled during its attempt is not retried, and a deleted one leaves no trace.
const RECORD = `
  WITH given AS (
    SELECT * FROM json_to_recordset($1) AS given(
      "deliveryId" text, "attemptedAt" timestamptz, "statusCode" integer, error text,
      "durationMs" integer, status text, "nextAttemptAt" timestamptz)
  ), updated AS (
    UPDATE orchestrator.deliveries stored SET
      attempts = attempts + 1,
      status = CASE WHEN given.status = 'pending' THEN stored.status ELSE given.status END,
      next_attempt_at = CASE WHEN stored.status = 'pending' THEN "nextAttemptAt" END
    FROM given WHERE id = "deliveryId" AND id = ANY($2)
    RETURNING id, webhook_id, type, "attemptedAt", "statusCode", error, "durationMs"
  )
  INSERT INTO orchestrator.delivery_attempts
    (delivery_id, webhook_id, type, attempted_at, status_code, error, duration_ms)
  SELECT * FROM updated`;

export async function recordAttempts(db: EntityManager, attempts: Attempted[]): Promise<void> {
  const ids = attempts.map(({ deliveryId }) => deliveryId);
  await queryRows(db, RECORD, [JSON.stringify(attempts), ids]);
}

/** They are kept, and can be replayed. */
export async function cancelPending(db: EntityManager, webhookId: string): Promise<void> {
  const pending = { webhookId, nextAttemptAt: Not(IsNull()) };
  await db.update(Delivery, pending, { status: 'cancelled', nextAttemptAt: null });
}

/** By delivery, and with those before a replay. */
export async function attemptTotals(
  db: EntityManager,
  deliveries: Outgoing[],
): Promise<Map<string, number>> {
  const sql = `
    SELECT delivery_id AS id, count(*)::integer AS total FROM orchestrator.delivery_attempts
    WHERE delivery_id = ANY($1) GROUP BY 1`;
  const rows = await queryRows<{ id: string; total: number }>(db, sql, [
    deliveries.map(({ id }) => id),
  ]);
  return new Map(rows.map(({ id, total }) => [id, total]));
}
