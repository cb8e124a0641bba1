import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddFindingTriage1798000010200 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE posture.finding_triage (
        asset_id text NOT NULL
          CONSTRAINT finding_triage_asset REFERENCES posture.assets ON DELETE CASCADE,
        finding_id text NOT NULL,
        record jsonb NOT NULL,
        closed_until timestamptz,
        overdue_from timestamptz,
        PRIMARY KEY (asset_id, finding_id)
      );

      ALTER TABLE posture.assets ADD scanned_revision integer;
      UPDATE posture.assets SET scanned_revision = revision
      FROM posture.asset_scans scan
      WHERE scan.id = last_scan_id AND scan.details->'score_deductions' = deductions
        AND (scan.summary->'provisional')::boolean = provisional;
    `);
  }
}
