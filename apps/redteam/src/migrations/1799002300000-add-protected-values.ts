import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddProtectedValues1799002300000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE redteam.protected_values (
        id text PRIMARY KEY
          CONSTRAINT protected_values_engagement REFERENCES redteam.engagements ON DELETE CASCADE,
        sealed bytea NOT NULL
      );
    `);
  }
}
