import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddOwnIndicators1798000011200 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intel.private_indicators (
        account_id text NOT NULL,
        id uuid NOT NULL,
        type text NOT NULL,
        value text NOT NULL,
        created_at timestamptz NOT NULL,
        changed_at timestamptz NOT NULL,
        sightings json NOT NULL,
        keys text[] NOT NULL,
        last_seen timestamptz NOT NULL,
        expires_at timestamptz,
        confidence integer,
        withheld text,
        PRIMARY KEY (account_id, id)
      );
      CREATE INDEX private_by_last_seen ON intel.private_indicators (account_id, last_seen, id);

      CREATE TABLE intel.indicator_tags (
        account_id text NOT NULL,
        indicator_id uuid NOT NULL,
        tag text NOT NULL,
        PRIMARY KEY (account_id, indicator_id, tag)
      );
      CREATE INDEX tags_by_name ON intel.indicator_tags (account_id, tag);
    `);
  }
}
