import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { IndicatorType } from '#contracts';
import type { Sighting } from '../../records/sighting.js';

/** One row for each value. The columns after `sightings` are made from them and the policy. */
export abstract class IndicatorColumns {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  type!: IndicatorType;

  @Column('text')
  value!: string;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  /** Among shared ones, different for every row and rising in the order of commits. TAXII pages by it. */
  @Column('timestamptz', { name: 'changed_at' })
  changedAt!: Date;

  @Column('json')
  sightings!: Sighting[];

  /** Its sources and links, for filters. */
  @Column('text', { array: true })
  keys!: string[];

  @Column('timestamptz', { name: 'last_seen' })
  lastSeen!: Date;

  /** Null is never. */
  @Column('timestamptz', { name: 'expires_at', nullable: true })
  expiresAt!: Date | null;

  @Column('integer', { nullable: true })
  confidence!: number | null;

  /** Why it is kept out of feeds. */
  @Column('text', { nullable: true })
  withheld!: string | null;
}

@Entity({ schema: 'intel', name: 'indicators' })
@Index('indicators_by_last_seen', ['lastSeen', 'id'])
@Index('indicators_by_change', ['changedAt'])
@Index('indicators_by_key', { synchronize: false })
export class StoredIndicator extends IndicatorColumns {}

@Entity({ schema: 'intel', name: 'allowed' })
export class AllowListEntry {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  type!: IndicatorType | 'cidr';

  @Column('text')
  value!: string;

  @Column('text', { nullable: true })
  reason!: string | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}
