import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { DAY_MS, defineJob } from '#contracts';
import { Jobs, numberSetting, parseSettings, queryRows, Settings } from '#platform';
import { DELETED } from '../deletion/auth-data.js';

const cleanUp = defineJob('auth.clean-up', { cron: '17 * * * *' });

const RETENTION = {
  // They hold addresses, so by default they are kept no longer than usage reports reach back.
  BARTIZAN_REQUEST_DAYS: numberSetting(1, 36_500).default(30),
  BARTIZAN_USAGE_DAYS: numberSetting(30, 36_500).default(400),
  // How long an audit log must be kept is for the operator to say.
  BARTIZAN_AUDIT_DAYS: numberSetting(1, 36_500).optional(),
};

/** Small deletes let requests run in between on the embedded database. */
const ROWS_PER_DELETE = 5000;

type Rule = [table: string, column: string, days: number | undefined];

@Injectable()
export class Cleanup implements OnApplicationBootstrap {
  private readonly rules: Rule[];

  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    settings: Settings,
  ) {
    const days = parseSettings(RETENTION, settings.env);
    this.rules = [
      ['sessions', 'expires_at', 0],
      ['invitations', 'expires_at', 0],
      ['sso_tickets', 'expires_at', 0],
      ['audit_intents', 'at', 7],
      ['usage_batches', 'stored_at', 1],
      ['request_records', 'minute', days.BARTIZAN_REQUEST_DAYS],
      ['usage_days', 'day', days.BARTIZAN_USAGE_DAYS],
      ['audit_log', 'at', days.BARTIZAN_AUDIT_DAYS],
    ];
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.jobs.work(cleanUp, async () => {
      for (const rule of this.rules) await this.prune(rule);
    });
    // Also at start, since a laptop may never be running at the scheduled time.
    await this.jobs.enqueue(this.db, cleanUp, {});
  }

  private async prune([table, column, days]: Rule): Promise<void> {
    if (days === undefined) return;
    const isKept = table === 'audit_log' ? `action = '${DELETED}'` : 'false';
    const sql = `
      DELETE FROM auth.${table} WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM auth.${table} WHERE ${column} < $1 AND NOT ${isKept}
        LIMIT ${ROWS_PER_DELETE}))
      RETURNING 1`;
    const before = new Date(Date.now() - days * DAY_MS).toISOString();
    let deleted: unknown[];
    do deleted = await queryRows(this.db, sql, [before]);
    while (deleted.length === ROWS_PER_DELETE);
  }
}
