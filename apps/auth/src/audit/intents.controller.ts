import { Controller, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AuditedAction,
  beginAudit,
  defineJob,
  finishAudit,
  MINUTE_MS,
  type RequestOf,
} from '#contracts';
import { currentRequestId, Handles, Jobs, newId, queryRows, Settings } from '#platform';
import type { AuditIntent } from '../store/audit-entry.entity.js';
import { audit } from '../store/audit.js';

const logAbandoned = defineJob('auth.log-abandoned-writes', { cron: '* * * * *' });

/** Only the admin's purges and imports can take longer. */
const ABANDONED_AFTER_MS = 2 * MINUTE_MS;

/** Logs the writes of other services, which cannot share a transaction with the log. */
@Controller()
export class IntentsController implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // The embedded database has one process, so whatever it finds at its start was cut off.
    if (this.settings.embedded) await this.logOlderThan(0);
    await this.jobs.work(logAbandoned, () => this.logOlderThan(ABANDONED_AFTER_MS));
  }

  @Handles(beginAudit)
  async begin(request: RequestOf<typeof beginAudit>): Promise<{ id: string }> {
    const id = newId('int');
    const entry = JSON.stringify({ ...request, requestId: currentRequestId() ?? null });
    const sql = 'INSERT INTO auth.audit_intents VALUES ($1, $2, $3, $4)';
    await queryRows(this.db, sql, [id, request.accountId, new Date(), entry]);
    return { id };
  }

  @Handles(finishAudit)
  async finish({ id, result }: RequestOf<typeof finishAudit>): Promise<null> {
    await this.db.transaction(async (db) => {
      const sql = 'DELETE FROM auth.audit_intents WHERE id = $1 RETURNING at, entry';
      const [intent] = await queryRows<AuditIntent>(db, sql, [id]);
      if (intent && result) await log(db, intent, result);
    });
    return null;
  }

  private logOlderThan(ms: number): Promise<void> {
    const sql = `
      UPDATE auth.audit_intents SET logged = true WHERE at <= $1 AND NOT logged RETURNING at, entry`;
    return this.db.transaction(async (db) => {
      for (const intent of await queryRows<AuditIntent>(db, sql, [new Date(Date.now() - ms)])) {
        await log(db, intent, { ...intent.entry, outcome: 'unknown' });
      }
    });
  }
}

function log(db: EntityManager, { at, entry }: AuditIntent, what: AuditedAction): Promise<string> {
  return audit(db, entry, what, { at, requestId: entry.requestId });
}
