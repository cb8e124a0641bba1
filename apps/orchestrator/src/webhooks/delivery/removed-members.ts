// A member who made a webhook or chose its URL may control its receiver, and go on reading alerts.
import type { EntityManager } from 'typeorm';
import { removedAmong } from '#contracts';
import { type Bus, queryRows } from '#platform';
import { cancelPending } from '../store/delivery-table.js';
import type { StoredWebhook } from '../store/webhook.entity.js';

const REASON = 'The member who set it up was removed. Check its URL before you enable it.';

const PAUSE = `
  UPDATE orchestrator.webhooks
  SET enabled = false, disabled_reason = $2, paused_for = array_append(paused_for, $1)
  WHERE $1 IN (created_by, url_set_by) AND NOT $1 = ANY(paused_for)
  RETURNING id`;

/** Returns how many the removal has paused, now or before. */
export function pauseForRemoval(manager: EntityManager, userId: string): Promise<number> {
  return manager.transaction(async (db) => {
    for (const { id } of await queryRows<{ id: string }>(db, PAUSE, [userId, REASON])) {
      await cancelPending(db, id);
    }
    const sql = 'SELECT FROM orchestrator.webhooks WHERE $1 = ANY(paused_for)';
    return (await queryRows(db, sql, [userId])).length;
  });
}

/** For a removal that this service did not hear of. Says whether it paused the webhook. */
export async function pauseIfOrphaned(
  manager: EntityManager,
  bus: Bus,
  { createdBy, urlSetBy, pausedFor }: StoredWebhook,
): Promise<boolean> {
  const ids = [createdBy, urlSetBy].flatMap((id) => (id && !pausedFor.includes(id) ? id : []));
  const removed = ids.length > 0 ? await bus.send(removedAmong, { ids }) : [];
  for (const userId of removed) await pauseForRemoval(manager, userId);
  return removed.length > 0;
}
