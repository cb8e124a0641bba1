import { Column, Entity, type EntityManager, Generated, Index, PrimaryColumn } from 'typeorm';
import { queryRows } from '#platform';

/** Every spelling of a vendor that a source has used. */
@Entity({ schema: 'intel', name: 'vendor_names' })
export class VendorName {
  @PrimaryColumn('text')
  name!: string;

  @Column('bigint')
  @Generated('increment')
  @Index('vendor_names_by_position')
  position!: string;
}

/** Call this under the write lock, so that positions rise in the order of commits. */
export async function saveVendorNames(db: EntityManager, names: string[]): Promise<void> {
  if (names.length === 0) return;
  const sql =
    'INSERT INTO intel.vendor_names (name) SELECT unnest($1::text[]) ON CONFLICT DO NOTHING';
  await queryRows(db, sql, [[...new Set(names)]]);
}
