import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddTeams1798000010000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE auth.accounts
        ADD name text,
        ADD suspended boolean NOT NULL DEFAULT false,
        ADD branding jsonb;
      CREATE INDEX accounts_by_parent ON auth.accounts (parent_id);

      ALTER TABLE auth.users ADD removed_at timestamptz;
      DROP INDEX auth.users_by_email;
      CREATE UNIQUE INDEX users_by_email ON auth.users (email) WHERE removed_at IS NULL;

      CREATE TABLE auth.invitations (
        id text PRIMARY KEY,
        account_id text NOT NULL CONSTRAINT invitations_account REFERENCES auth.accounts,
        invited_by text NOT NULL,
        email text NOT NULL,
        role text NOT NULL,
        hash text NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE UNIQUE INDEX invitations_by_hash ON auth.invitations (hash);
      CREATE INDEX invitations_by_account ON auth.invitations (account_id);

      CREATE TABLE auth.support_requests (
        id text PRIMARY KEY,
        position bigserial NOT NULL,
        account_id text NOT NULL CONSTRAINT support_requests_account REFERENCES auth.accounts,
        subject text NOT NULL,
        threat_id text,
        indicator text,
        status text NOT NULL,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL
      );
      CREATE INDEX support_requests_by_account ON auth.support_requests (account_id, position);

      CREATE TABLE auth.support_messages (
        id bigserial PRIMARY KEY,
        request_id text NOT NULL
          CONSTRAINT support_messages_request REFERENCES auth.support_requests,
        user_id text,
        body text NOT NULL,
        sent_at timestamptz NOT NULL
      );
      CREATE INDEX support_messages_by_request ON auth.support_messages (request_id, id);
    `);
  }
}
