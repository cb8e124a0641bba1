import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Asset } from './asset.entity.js';

/** Finds the assets that a change in intel bears on. An asset with no components has no row. */
@Entity({ schema: 'posture', name: 'inventories' })
@Index('inventories_by_key', { synchronize: false })
export class StoredInventory {
  @PrimaryColumn('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'inventories_asset', onDelete: 'CASCADE' })
  assetId!: string;

  /** Its packages, its flaws, and its ecosystems that have no advisories. See `indexKey`. */
  @Column({ type: 'text', array: true, collation: 'C' })
  keys!: string[];
}

/** Kept apart from the keys, which would be indexed again with every change of it. */
@Entity({ schema: 'posture', name: 'match_states' })
export class MatchState {
  @PrimaryColumn('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'match_states_asset', onDelete: 'CASCADE' })
  assetId!: string;

  @Column('text', { name: 'account_id' })
  @Index('match_states_by_account')
  accountId!: string;

  /** The revision of intel's advisories that it was matched against. */
  @Column('double precision')
  revision!: number;

  /** It has to be matched again. */
  @Column('boolean')
  stale!: boolean;

  /** How many of its components could not be checked. */
  @Column('integer')
  unchecked!: number;
}

/** One row: the last of intel's changes for which assets have been marked as stale. */
@Entity({ schema: 'posture', name: 'intel_cursor' })
export class IntelCursor {
  @PrimaryColumn('integer')
  id!: number;

  @Column('double precision')
  revision!: number;
}
