import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { HOUR_MS } from '#contracts';
import { queryRows } from '#platform';
import { WebhookSettings } from './settings.js';

const DELETE_SOME = `
  DELETE FROM orchestrator.deliveries WHERE id IN (
    SELECT id FROM orchestrator.deliveries WHERE created_at < $1 AND status <> 'pending'
    LIMIT 1000 FOR UPDATE SKIP LOCKED)
  RETURNING id`;

/** Deletes old deliveries with their attempts, once an hour. A pending one is never deleted. */
@Injectable()
export class Retention {
  private dueAt = 0;

  constructor(
    private readonly db: EntityManager,
    private readonly settings: WebhookSettings,
  ) {}

  async pruneIfDue(stopping: AbortSignal): Promise<void> {
    if (Date.now() < this.dueAt) return;
    this.dueAt = Date.now() + HOUR_MS;
    const before = new Date(Date.now() - this.settings.retentionMs);
    while (!stopping.aborted && (await queryRows(this.db, DELETE_SOME, [before])).length > 0);
  }
}
