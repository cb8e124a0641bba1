// An account's exposure is stored in three parts, so that reading it costs no more for more assets:
// its flaws, the flaws of each version of a package, and the assets that use each such version.
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { AssetComponent, ComponentAdvisory } from '#contracts';
import type { Level } from '#scoring';
import { Asset } from './asset.entity.js';

export type FlawDetails = Omit<
  ComponentAdvisory,
  'id' | 'aliases' | 'fixed_versions' | 'priority_score' | 'threat_level' | 'exploited' | 'malware'
>;

@Entity({ schema: 'posture', name: 'flaws' })
@Index('flaws_by_priority', ['accountId', 'priority', 'id'])
export class StoredFlaw {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('text', { collation: 'C' })
  id!: string;

  @Column('text', { array: true })
  aliases!: string[];

  @Column('double precision')
  priority!: number;

  @Column('text')
  level!: Level;

  @Column('boolean')
  exploited!: boolean;

  @Column('boolean')
  malware!: boolean;

  @Column('jsonb')
  details!: FlawDetails;

  @Column('timestamptz', { name: 'first_seen' })
  firstSeen!: Date;

  /** From when no asset has had it. The row is then kept for the report on recent changes. */
  @Column('timestamptz', { name: 'resolved_at', nullable: true })
  resolvedAt!: Date | null;
}

/** What there is to do about one flaw in one version. */
export interface Fix {
  ecosystem: string;
  name: string;
  version: string;
  fixed: string | null;
  /** The version's best upgrade, and whether this flaw is still there after it. */
  to: string | null;
  remains: boolean;
  introduces: string[];
}

@Entity({ schema: 'posture', name: 'component_flaws' })
@Index('component_flaws_by_flaw', ['accountId', 'flawId'])
@Index('component_flaws_by_package', ['accountId', 'package'])
export class ComponentFlaw {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  /** A digest of the package's key and its version. */
  @PrimaryColumn('text', { collation: 'C' })
  component!: string;

  @PrimaryColumn('text', { name: 'flaw_id', collation: 'C' })
  flawId!: string;

  /** The package's key. */
  @Column({ type: 'text', collation: 'C' })
  package!: string;

  @Column('jsonb')
  fix!: Fix;
}

/** Only components that have a flaw are listed. */
@Entity({ schema: 'posture', name: 'component_uses' })
@Index('component_uses_by_component', ['accountId', 'component', 'assetId'])
export class ComponentUse {
  @PrimaryColumn('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'component_uses_asset', onDelete: 'CASCADE' })
  assetId!: string;

  @PrimaryColumn('text', { collation: 'C' })
  component!: string;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  /** What the ids of its findings end in. */
  @Column('text')
  suffix!: string;

  @Column('jsonb')
  usage!: AssetComponent;
}
