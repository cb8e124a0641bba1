import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddListing1799002000000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE posture.assets ADD listing jsonb');
  }
}
