import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddTagCounts1798000020300 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intel.tag_counts (
        account_id text NOT NULL,
        tag text NOT NULL,
        indicators integer NOT NULL,
        PRIMARY KEY (account_id, tag)
      );
      INSERT INTO intel.tag_counts
      SELECT account_id, tag, count(*) FROM intel.indicator_tags GROUP BY account_id, tag;

      DROP INDEX intel.tags_by_name;
      CREATE INDEX tags_by_name ON intel.indicator_tags (tag, account_id, indicator_id);
    `);
  }
}
