import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class ExtendAudit1799002100000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE auth.audit_log
        ADD key_id text,
        ADD target_name text,
        ADD changes jsonb NOT NULL DEFAULT '[]',
        ADD outcome text NOT NULL DEFAULT 'succeeded';
      UPDATE auth.audit_log SET outcome = 'refused' WHERE action = 'session.refused';

      CREATE TABLE auth.audit_intents (
        id text PRIMARY KEY,
        account_id text NOT NULL,
        at timestamptz NOT NULL,
        entry jsonb NOT NULL,
        logged boolean NOT NULL DEFAULT false
      );
    `);
  }
}
