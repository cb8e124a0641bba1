import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddAlertsFrom1798000011100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    // A source with a position and no finished sync is in the middle of its first load.
    await runner.query(`
      ALTER TABLE intel.sources ADD alerts_from timestamptz;
      UPDATE intel.sources SET alerts_from = coalesce(newest_at, 'epoch')
      WHERE stored_at IS NOT NULL AND (synced_at IS NOT NULL OR position IS NULL);
    `);
  }
}
