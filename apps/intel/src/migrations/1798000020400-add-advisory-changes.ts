import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddAdvisoryChanges1798000020400 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intel.advisory_changes (revision bigserial PRIMARY KEY, keys text[]);

      -- Advisories are now found by alias, by Go's paths in lower case, and without a repository.
      UPDATE intel.documents SET keys = ARRAY(
        SELECT DISTINCT CASE
          WHEN starts_with(key, '@Go ') THEN '@Go ' || lower(substr(key, 5))
          WHEN starts_with(key, '@packagist:') THEN '@Packagist' || lower(regexp_replace(key, '^[^ ]*', ''))
          WHEN starts_with(key, '@maven:') THEN '@Maven' || regexp_replace(key, '^[^ ]*', '')
          ELSE key END
        FROM unnest(keys || ARRAY(SELECT '@=' || json_array_elements_text(body->'aliases'))) key)
      WHERE type = 'advisory' AND body IS NOT NULL AND (json_array_length(body->'aliases') > 0
        OR array_to_string(keys, ' ') ~ '@(Go |packagist:|maven:)');

      -- Release 0.3.0 dropped related CVEs and some bounds of ranges, so the archives are read again.
      UPDATE intel.sources SET position = NULL, validators = NULL WHERE id = 'osv';
    `);
  }
}
