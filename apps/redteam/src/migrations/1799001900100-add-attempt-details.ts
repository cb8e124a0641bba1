import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddAttemptDetails1799001900100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `ALTER TABLE redteam.attempts ADD COLUMN details jsonb NOT NULL DEFAULT '{}'`,
    );
  }
}
