import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class CreateWebhooks1798000011000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE orchestrator.webhooks (
        id text PRIMARY KEY,
        account_id text NOT NULL,
        name text NOT NULL,
        origin text NOT NULL,
        sealed_url bytea NOT NULL,
        sealed_secrets bytea NOT NULL,
        old_secret_expires_at timestamptz,
        format text NOT NULL,
        events text[] NOT NULL,
        filters json NOT NULL,
        enabled boolean NOT NULL,
        disabled_reason text,
        busy_until timestamptz NOT NULL,
        last_attempt_at timestamptz,
        last_error text,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL
      );
      CREATE INDEX webhooks_by_account ON orchestrator.webhooks (account_id);

      CREATE TABLE orchestrator.deliveries (
        id text PRIMARY KEY,
        position bigserial NOT NULL,
        webhook_id text NOT NULL
          CONSTRAINT deliveries_webhook REFERENCES orchestrator.webhooks ON DELETE CASCADE,
        type text NOT NULL,
        event json NOT NULL,
        status text NOT NULL,
        attempts integer NOT NULL,
        next_attempt_at timestamptz,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX deliveries_by_webhook ON orchestrator.deliveries (webhook_id, position);
      CREATE INDEX deliveries_due ON orchestrator.deliveries (webhook_id, next_attempt_at, position)
        WHERE next_attempt_at IS NOT NULL;

      CREATE TABLE orchestrator.delivery_attempts (
        position bigserial PRIMARY KEY,
        delivery_id text NOT NULL
          CONSTRAINT attempts_delivery REFERENCES orchestrator.deliveries ON DELETE CASCADE,
        webhook_id text NOT NULL,
        type text NOT NULL,
        attempted_at timestamptz NOT NULL,
        status_code integer,
        error text,
        duration_ms integer NOT NULL
      );
      CREATE INDEX attempts_by_delivery ON orchestrator.delivery_attempts (delivery_id);
      CREATE INDEX attempts_by_webhook ON orchestrator.delivery_attempts (webhook_id, position);
    `);
  }
}
