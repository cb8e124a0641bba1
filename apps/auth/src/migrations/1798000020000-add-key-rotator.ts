import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddKeyRotator1798000020000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE auth.api_keys ADD rotated_by text');
  }
}
