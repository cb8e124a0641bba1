import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddExposure1798000020500 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE posture.flaws (
        account_id text NOT NULL,
        id text COLLATE "C" NOT NULL,
        aliases text[] NOT NULL,
        priority double precision NOT NULL,
        level text NOT NULL,
        exploited boolean NOT NULL,
        malware boolean NOT NULL,
        details jsonb NOT NULL,
        first_seen timestamptz NOT NULL,
        resolved_at timestamptz,
        PRIMARY KEY (account_id, id)
      );
      CREATE INDEX flaws_by_priority ON posture.flaws (account_id, priority, id);

      CREATE TABLE posture.component_flaws (
        account_id text NOT NULL,
        component text COLLATE "C" NOT NULL,
        flaw_id text COLLATE "C" NOT NULL,
        package text COLLATE "C" NOT NULL,
        fix jsonb NOT NULL,
        PRIMARY KEY (account_id, component, flaw_id)
      );
      CREATE INDEX component_flaws_by_flaw ON posture.component_flaws (account_id, flaw_id);
      CREATE INDEX component_flaws_by_package ON posture.component_flaws (account_id, package);

      CREATE TABLE posture.component_uses (
        asset_id text NOT NULL
          CONSTRAINT component_uses_asset REFERENCES posture.assets ON DELETE CASCADE,
        component text COLLATE "C" NOT NULL,
        account_id text NOT NULL,
        suffix text NOT NULL,
        usage jsonb NOT NULL,
        PRIMARY KEY (asset_id, component)
      );
      CREATE INDEX component_uses_by_component ON posture.component_uses (account_id, component, asset_id);

      CREATE TABLE posture.inventories (
        asset_id text PRIMARY KEY
          CONSTRAINT inventories_asset REFERENCES posture.assets ON DELETE CASCADE,
        keys text[] COLLATE "C" NOT NULL
      );
      CREATE INDEX inventories_by_key ON posture.inventories USING gin (keys) WITH (fastupdate = off);

      CREATE TABLE posture.match_states (
        asset_id text PRIMARY KEY
          CONSTRAINT match_states_asset REFERENCES posture.assets ON DELETE CASCADE,
        account_id text NOT NULL,
        revision double precision NOT NULL,
        stale boolean NOT NULL,
        unchecked integer NOT NULL
      );
      CREATE INDEX match_states_by_account ON posture.match_states (account_id);
      INSERT INTO posture.match_states
      SELECT id, account_id, 0, true, 0 FROM posture.assets WHERE components <> '[]';

      CREATE TABLE posture.intel_cursor (id integer PRIMARY KEY, revision double precision NOT NULL);
      INSERT INTO posture.intel_cursor VALUES (1, 0);

      ALTER TABLE posture.assets ADD finding_counts jsonb NOT NULL DEFAULT '{}';
      UPDATE posture.assets asset SET finding_counts = (
        SELECT coalesce(jsonb_object_agg(severity, count), '{}') FROM (
          SELECT finding->>'severity' AS severity, count(*)
          FROM posture.asset_scans scan, jsonb_array_elements(
            (details->'findings') || coalesce(details->'closed_findings', '[]')) finding
          WHERE scan.id = asset.last_scan_id AND NOT EXISTS (
            SELECT FROM posture.finding_triage
            WHERE asset_id = asset.id AND finding_id = finding->>'id' AND closed_until > now())
          GROUP BY 1) counted);
    `);
  }
}
