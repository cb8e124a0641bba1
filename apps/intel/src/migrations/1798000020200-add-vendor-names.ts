import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddVendorNames1798000020200 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intel.vendor_names (name text PRIMARY KEY, position bigserial NOT NULL);
      CREATE INDEX vendor_names_by_position ON intel.vendor_names (position);
      INSERT INTO intel.vendor_names (name)
      SELECT DISTINCT product->>'vendor'
      FROM intel.claims, json_array_elements(claim->'products') product
      WHERE product->>'vendor' IS NOT NULL;

      -- Release 0.3.0 dropped the case studies, and "not modified" would keep them away.
      UPDATE intel.sources SET validators = NULL WHERE id = 'atlas';
    `);
  }
}
