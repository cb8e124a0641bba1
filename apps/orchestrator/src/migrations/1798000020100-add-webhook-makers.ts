import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddWebhookMakers1798000020100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE orchestrator.webhooks
        ADD created_by text,
        ADD url_set_by text,
        ADD paused_for text[] NOT NULL DEFAULT '{}'`);
  }
}
