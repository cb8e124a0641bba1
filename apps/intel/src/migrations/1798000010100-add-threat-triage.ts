import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddThreatTriage1798000010100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intel.threat_triage (
        account_id text NOT NULL,
        threat_id text COLLATE "C" NOT NULL,
        record jsonb NOT NULL,
        closed_until timestamptz,
        overdue_from timestamptz,
        PRIMARY KEY (account_id, threat_id)
      );
    `);
  }
}
