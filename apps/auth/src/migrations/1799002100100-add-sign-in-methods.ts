import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddSignInMethods1799002100100 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE auth.accounts
        ADD sso_groups jsonb NOT NULL DEFAULT '[]',
        ADD policy jsonb NOT NULL DEFAULT '{
          "require_totp": false, "require_acceptance_reason": false,
          "max_acceptance_days": null, "require_acceptance_approval": false}';
      ALTER TABLE auth.accounts ALTER policy DROP DEFAULT;

      ALTER TABLE auth.users
        ADD sso_issuer text,
        ADD sso_subject text,
        ADD keys_until timestamptz,
        ADD bypass_sso_until timestamptz,
        ADD has_totp boolean NOT NULL DEFAULT false;
      DROP INDEX auth.users_by_email;
      CREATE UNIQUE INDEX users_by_email ON auth.users (email, account_id) WHERE removed_at IS NULL;
      CREATE UNIQUE INDEX users_by_identity ON auth.users (sso_issuer, sso_subject)
        WHERE removed_at IS NULL;

      ALTER TABLE auth.api_keys ADD service_role text;

      ALTER TABLE auth.sessions
        ADD method text NOT NULL DEFAULT 'password',
        ADD created_at timestamptz NOT NULL DEFAULT now(),
        ADD address text,
        ADD user_agent text,
        ADD provider_tokens bytea;

      CREATE TABLE auth.totp_factors (
        id text PRIMARY KEY CONSTRAINT totp_factors_user REFERENCES auth.users,
        sealed bytea NOT NULL,
        last_step integer NOT NULL,
        recovery_hashes text[] NOT NULL,
        failures integer NOT NULL,
        paused_until timestamptz
      );

      CREATE TABLE auth.sso_tickets (
        id text PRIMARY KEY,
        flow text NOT NULL CONSTRAINT sso_tickets_by_flow UNIQUE,
        sealed bytea,
        expires_at timestamptz NOT NULL
      );
    `);
  }
}
