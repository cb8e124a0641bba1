import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddFlawNames1799002200000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE intel.threats ADD COLUMN names json');
  }
}
