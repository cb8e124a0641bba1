import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddPolicies1799001900000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE posture.assets
        ADD COLUMN policies jsonb NOT NULL DEFAULT '[]',
        ADD COLUMN sample jsonb;
    `);
  }
}
